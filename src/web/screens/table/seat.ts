import { html, nothing, type TemplateResult } from "lit/html.js";
import type { LegalMove, Player } from "../../../contract/types.js";
import { normalMove, sameMove } from "../../../engine/legal-moves.js";
import { cardBack, cardFace, cardName } from "../../views/card.js";
import { chatText, nameplate } from "../../views/player.js";
import type { Scene } from "../screen.js";
import { onTap } from "./moves.js";

interface Spot {
  name: string;
  label: string;
  content: unknown;
  /** What a tap here would mean, legal or not. Absent where the visitor never plays. */
  tapMove?: LegalMove;
}

/** A place for a card. A playable one stays a button out of turn, so that it does not lose the focus. */
export function spot(scene: Scene, { name, label, content, tapMove }: Spot): TemplateResult {
  const { moves } = scene;
  if (!tapMove) {
    const isHeld = name === "hand" && moves.some(({ type }) => type !== "draw");
    return html`<span class="spot" part="spot" role="img" data-spot=${name} aria-label=${label} ?data-drag=${isHeld}>${content}</span>`;
  }
  const move = moves.find((legal) => sameMove(legal, tapMove));
  return html`<button class="spot" part="spot ${move ? "legal" : ""}" data-spot=${name} aria-label=${label}
    aria-disabled=${!move} tabindex=${move ? 0 : -1} ?data-focus=${move && move === normalMove(moves)}
    ?data-drag=${move?.type === "draw"} @click=${(event: Event) => onTap(scene, tapMove, event.currentTarget as Element)}>${content}</button>`;
}

export function rowView(scene: Scene, { seat, row }: Player, isPlayable = false): TemplateResult {
  const { words } = scene;
  const { rules } = scene.frame.table;
  const slots = row.map((card, index) => {
    const slot = index + 1;
    return spot(scene, {
      name: `${seat}:${slot}`,
      label: `${words.slot({ slot })}: ${card ? cardName(card, rules, words) : words.faceDown}`,
      content: card ? cardFace(scene.app.view, card, rules) : cardBack(words.formatNumber(slot)),
      tapMove: isPlayable ? { type: "place", slot } : undefined,
    });
  });
  return html`<div class="row">${slots}</div>`;
}

/** With `isCopy` it is the large copy of one chip, for the eye alone. */
export function seatView(scene: Scene, player: Player, isCopy = false): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  const { seat, name, rowsLeft, status } = player;
  const isOwn = seat === session.seat;
  const states = {
    own: isOwn,
    lit: isCopy,
    "on-turn": table.turn?.seat === seat,
    complete: table.completed.includes(seat),
  };
  const parts = `seat ${Object.keys(states)
    .filter((state) => states[state as "own"])
    .join(" ")}`;
  const message = isCopy ? undefined : session.chat.recent(app.server.now).findLast((one) => one.seat === seat);
  // The keyboard reaches the same dialog through the scoreboard, without a stop for each rival.
  const opener = html`<button class="cover" tabindex="-1" aria-label=${words.showPlayer({ name: name ?? "" })}
    @click=${() => app.showDialog({ name: "player", seat })}></button>`;
  return html`<div class="${parts} ${isCopy ? "copy" : ""}" part=${parts} role="group" aria-label=${name ?? ""} aria-hidden=${isCopy}>
    <div class="plate">
      ${nameplate(words, session, player)}
      ${status === "active" && rowsLeft > 0 ? html`<span class="to-go">${words.rowsToGo({ count: rowsLeft })}</span>` : nothing}
    </div>
    ${message ? html`<bdi class="bubble" aria-hidden="true">${chatText(message, words)}</bdi>` : nothing}
    ${rowView(scene, player, isOwn)}${isOwn ? nothing : opener}
  </div>`;
}
