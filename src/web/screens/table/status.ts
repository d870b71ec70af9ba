import { html, nothing, type TemplateResult } from "lit/html.js";
import { illegalTapReason, promptFor } from "../../../words/advice.js";
import { bidiIsolate } from "../../../words/format.js";
import { narrate } from "../../../words/narrate.js";
import { UNSEEN } from "../../game/optimistic.js";
import { button } from "../../views/controls.js";
import { isOnline } from "../../views/player.js";
import type { Scene } from "../screen.js";

const absence = (): Promise<typeof import("./absence.js")> => import("./absence.js");

/** The line under the piles: what has just happened, what to do, or why one is waiting. `extra` is a button beside it. */
export function statusView(scene: Scene, extra: unknown = nothing): TemplateResult {
  const { app, words, session, moves, frame } = scene;
  const isLive = Boolean(session.latest?.turn);
  const seat = session.seat as number;
  let [text, action] = [statusText(scene), extra];
  if (isLive && session.isAway) {
    [text, action] = app.view.load(absence)?.awayStatus(scene) ?? [text, action];
  } else if (session.needsHandOver) {
    const name = bidiIsolate(frame.table.players[seat]?.name ?? "");
    const takeDevice = (): void => {
      session.deviceHolder = seat;
      app.speak(statusText({ ...scene, moves: session.moves }));
    };
    [text, action] = [words.passTo({ name }), button(words.ready, takeDevice, "primary autofocus")];
  }
  const isNews = frame.event.type === "row.completed" || frame.event.type === "round.ended";
  return html`<div class="status ${moves.length > 0 || session.needsHandOver ? "prompt" : ""} ${isNews ? "news" : ""}" part="status">
    <span>${text}</span>${action}
  </div>`;
}

function statusText(scene: Scene): string {
  const { words, session, moves } = scene;
  const { table, event } = scene.frame;
  const { illegalMove, seat, youSeat } = session;
  if (illegalMove) return illegalTapReason(illegalMove, table, seat as number, words);
  if (moves.length === 0)
    return table.turn?.hand === UNSEEN ? "" : absenceText(scene) || narrate(event, table, words, youSeat);
  const whose = youSeat === null ? `${bidiIsolate(table.players[seat as number]?.name ?? "")}: ` : "";
  return whose + promptFor(moves, table, words);
}

/** Says so if the game waits for someone who does not have it open. */
function absenceText({ app, words, session, frame: { table } }: Scene): string {
  const player = table.players[table.turn?.seat ?? -1];
  const isCurrent = table.version === session.latest?.version;
  if (!player || !isCurrent || player.seat === session.seat || isOnline(session, player) !== false) return "";
  const name = bidiIsolate(player.name ?? "");
  return app.view.load(absence)?.describeAbsence(name, table.awayAfter, words) ?? "";
}
