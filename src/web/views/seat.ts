import { html, nothing, type TemplateResult } from "lit";
import type { LegalMove, Player } from "../../contract/types.js";
import { normalMove } from "../../engine/bots.js";
import { cardBack, cardFace, cardName } from "./card.js";
import { bubble } from "./chat.js";
import type { Scene } from "./scene.js";

interface Spot {
  name: string;
  label: string;
  content: TemplateResult | typeof nothing;
  /** Whether the visitor ever plays here. */
  playable: boolean;
  move?: LegalMove;
}

/** A place for a card. A playable one stays a button out of turn, so that it does not lose the focus. */
export function spot({ actions, moves }: Scene, { name, label, content, playable, move }: Spot): TemplateResult {
  if (!playable) return html`<span class="spot" role="img" data-spot=${name} aria-label=${label}>${content}</span>`;
  return html`<button class="spot" data-spot=${name} aria-label=${label} aria-disabled=${move ? "false" : "true"}
    tabindex=${move ? 0 : -1} ?data-focus=${move !== undefined && move === normalMove(moves)}
    @click=${() => move && actions.play(move)}>${content}</button>`;
}

export function nameplate({ words, session }: Scene, { seat, name, bot, status, away }: Player): TemplateResult {
  const online = session.online.includes(seat);
  let note = "";
  if (status === "resigned") note = words.resigned;
  else if (away) note = words.playedFor;
  else if (seat === session.seat) note = words.you;
  else if (bot) note = words.bot;
  // Only a socket hears who is online.
  const presence =
    !bot && session.connection === "socket"
      ? html`<i class="dot ${online ? "on" : ""}" role="img" aria-label=${online ? words.online : words.away}
          title=${online ? words.online : words.away}></i>`
      : nothing;
  return html`${presence}<bdi class="name">${name}</bdi>${note ? html`<small>${note}</small>` : nothing}`;
}

export function seatView(scene: Scene, player: Player): TemplateResult {
  const { words, session, moves } = scene;
  const { table } = scene.frame;
  const { seat, row, rowsLeft, status } = player;
  const own = seat === session.seat;
  const slots = row.map((card, index) => {
    const slot = index + 1;
    return spot(scene, {
      name: `${seat}:${slot}`,
      label: `${words.slot(slot)}: ${card ? cardName(card, table.rules, words) : words.faceDown}`,
      content: card ? cardFace(card, table.rules) : cardBack(slot),
      playable: own,
      move: own ? moves.find((move) => move.type === "place" && move.slot === slot) : undefined,
    });
  });
  const states = [own && "own", table.turn?.seat === seat && "on-turn", table.completed.includes(seat) && "complete"];
  return html`<div class="seat ${states.filter(Boolean).join(" ")}" role="group" aria-label=${player.name ?? ""}>
    <div class="plate">
      ${nameplate(scene, player)}
      ${status === "active" && rowsLeft > 0 ? html`<span class="to-go">${words.rowsToGo(rowsLeft)}</span>` : nothing}
    </div>
    ${bubble(scene, seat)}
    <div class="row">${slots}</div>
  </div>`;
}
