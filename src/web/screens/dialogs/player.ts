import { html, nothing, type TemplateResult } from "lit/html.js";
import { playerAt } from "../../../engine/table.js";
import { bidiIsolate } from "../../../words/format.js";
import { button } from "../../views/controls.js";
import { toggle } from "../../views/toggle.js";
import type { Scene } from "../screen.js";
import { rowView } from "../table/seat.js";
import { blockView } from "./block.js";

/** One player's row, large, and what the visitor can do about them. */
export function playerView(scene: Scene, seat: number): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  const { host, chat } = session;
  const player = playerAt(table, seat);
  const name = bidiIsolate(player.name ?? "");
  const isOtherPerson = !player.bot && seat !== session.seat && !session.credentials.tokens;
  const setMuted = (isMuted: boolean): void => {
    chat.setMuted(seat, isMuted);
    app.view.update();
  };
  const remove = (): void =>
    app.showDialog({
      name: "confirm",
      question: words.confirmRemove({ name }),
      yes: words.remove,
      act: () => host?.removePlayer(seat),
    });
  return html`<p>${player.status === "active" ? words.rowsToGo({ count: player.rowsLeft }) : words.resigned}</p>
    ${player.row.length > 0 ? rowView(scene, player) : nothing}
    ${isOtherPerson && table.chat !== "off" ? toggle(words.muteNamed({ name }), chat.muted.includes(seat), setMuted) : nothing}
    ${button(words.removeNamed({ name }), isOtherPerson && host !== null && player.status === "active" && Boolean(session.latest?.turn) && remove)}
    ${isOtherPerson && app.config.app !== null && player.userId !== null ? blockView(scene, seat, player.userId, name) : nothing}`;
}
