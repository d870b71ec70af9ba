import { html, nothing, type TemplateResult } from "lit";
import type { Card, Player } from "../../contract/types.js";
import { activePlayers, isOver } from "../../engine/table.js";
import { isolated, narrate, promptFor } from "../../words/narrate.js";
import { cardBack, cardFace, cardName } from "./card.js";
import { chatView } from "./chat.js";
import { replayView, resultView } from "./ending.js";
import { button, confirmed, howToPlay, minutesAndSeconds } from "./parts.js";
import type { Scene } from "./scene.js";
import { seatView, spot } from "./seat.js";

const URGENT_SECONDS = 10;
const WORTH_SKIPPING = 4;

export function tableView(scene: Scene): TemplateResult {
  const { words, session, frame, moves } = scene;
  const { table, event } = frame;
  const ended = session.replay !== null || isOver(table);
  // The others sit in the order in which they play after this visitor.
  const first = (session.seat ?? -1) + 1;
  const around = [...table.players.slice(first), ...table.players.slice(0, first)].filter(({ name }) => name !== null);
  const own = around.find(({ seat }) => seat === session.seat);
  const others = around.filter((player) => player !== own);
  const news = event.type === "row.completed" || event.type === "round.ended";

  return html`<div class="bar">
      <strong>${table.round > 0 ? words.round(table.round) : words.title}</strong>
      ${own || ended ? nothing : html`<span class="chip">${words.watching}</span>`}
      ${table.turn?.final ? html`<span class="chip loud">${words.lastTurn}</span>` : nothing}
      ${ended ? nothing : clock(scene)}
    </div>
    <div class="others ${others.length > 1 ? "crowd" : ""}">${others.map((player) => seatView(scene, player))}</div>
    <div class="middle">
      ${
        isOver(table)
          ? resultView(scene)
          : own?.away && !ended
            ? html`${piles(scene)}<div class="status gone">${words.youAreAway}
              <button class="primary" data-focus @click=${scene.actions.comeBack}>${words.imBack}</button></div>`
            : html`${piles(scene)}
            <p class="status ${moves.length > 0 ? "prompt" : ""} ${news ? "news" : ""}">
              ${moves.length > 0 ? promptFor(moves, table, words) : narrate(event, table, words)}
            </p>`
      }
    </div>
    ${own ? seatView(scene, own) : nothing}${ended ? replayView(scene) : nothing}${chatView(scene)}
    <div class="foot">${howToPlay(words)}${ended ? nothing : controls(scene, own?.status === "active")}</div>`;
}

function piles(scene: Scene): TemplateResult {
  const { words, session, moves } = scene;
  const { rules, stockCount, discards, turn } = scene.frame.table;
  const playable = session.seat !== null;
  const named = (card?: Card | null): string => (card ? cardName(card, rules, words) : words.empty);
  const pile = (label: string, place: TemplateResult): TemplateResult =>
    html`<div class="pile">${place}<small aria-hidden="true">${label}</small></div>`;

  const stock = spot(scene, {
    name: "stock",
    label: `${words.stock}: ${stockCount}`,
    content: stockCount > 0 ? cardBack(stockCount) : nothing,
    playable,
    move: moves.find((move) => move.type === "draw" && move.from === "stock"),
  });
  const discard = spot(scene, {
    name: "discard",
    label: `${words.discardPile}: ${named(discards.at(-1))}`,
    // The card beneath shows while the top one flies in.
    content: html`${discards.slice(-2).map((card) => cardFace(card, rules))}`,
    playable,
    move: moves.find((move) => move.type === "discard" || (move.type === "draw" && move.from === "discard")),
  });
  const hand = spot(scene, {
    name: "hand",
    label: `${words.hand}: ${named(turn?.hand)}`,
    content: turn?.hand ? cardFace(turn.hand, rules) : nothing,
    playable: false,
  });
  return html`<div class="piles">
    ${pile(words.stock, stock)}${pile(words.discardPile, discard)}${pile(words.hand, hand)}
  </div>`;
}

function clock({ words, session, frame: { table } }: Scene): TemplateResult | typeof nothing {
  const { serverTime } = session;
  if (!table.turn?.deadline || !table.timer || serverTime === null) return nothing;
  const left = Math.ceil((Date.parse(table.turn.deadline) - serverTime) / 1000);
  const seconds = Math.max(0, Math.min(left, table.timer.seconds));
  const text =
    seconds >= 3600
      ? `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`
      : minutesAndSeconds(seconds);
  return html`<span class="chip clock ${seconds <= URGENT_SECONDS ? "loud" : ""}" role="timer"
    aria-label="${words.timeLeft}: ${text}">${text}</span>`;
}

function controls({ words, actions, session, placement, frame: { table } }: Scene, inPlay: boolean): TemplateResult {
  const { playback, host, seat } = session;
  const removable = host ? activePlayers(table).filter((player) => !player.bot && player.seat !== seat) : [];
  const removal = ({ seat, name }: Player): TemplateResult =>
    confirmed(words.removeNamed(isolated(name ?? "")), words.confirmRemove(isolated(name ?? "")), () =>
      actions.remove(seat),
    );
  return html`<div class="buttons">
    ${button(words.skip, playback.backlog >= WORTH_SKIPPING && (() => playback.skip()))}${removable.map(removal)}
    ${inPlay ? confirmed(words.resign, words.confirmResign, actions.leave) : nothing}
    ${placement.app === null ? button(words.newGame, !inPlay && actions.backToStart) : button(words.myGames, actions.backToStart)}
  </div>`;
}
