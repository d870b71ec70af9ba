import { keyed } from "lit/directives/keyed.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Card } from "../../../contract/types.js";
import { narrate } from "../../../words/narrate.js";
import { startDrag } from "../../game/drag.js";
import type { Session } from "../../game/session.js";
import { cardBack, cardFace, cardName } from "../../views/card.js";
import { type App, type Scene, type Screen, sceneOf } from "../screen.js";
import { barView } from "./bar.js";
import { layoutFor } from "./layout.js";
import { onDrop } from "./moves.js";
import { scoreboard } from "./scoreboard.js";
import { seatView, spot } from "./seat.js";
import { statusView } from "./status.js";

/** The replay's controls, at scale 1. */
const FOOTER_PX = 46;

const nextGame = (): Promise<typeof import("./next-game.js")> => import("./next-game.js");

export function open(app: App, session: Session): Screen {
  return {
    render() {
      const { table } = sceneOf(app, session).frame;
      const isRivalsSlowTurn =
        table.awayAfter === null && session.playback.backlog === 0 && table.turn && table.turn.seat !== session.seat;
      const chunk = isRivalsSlowTurn && app.config.app !== null ? app.view.load(nextGame) : undefined;
      return tableView(sceneOf(app, session), { beside: chunk?.slowTurnButton(app, session) });
    },
  };
}

export interface TableParts {
  slider?: unknown;
  /** It covers everything under the bar, and shows the notice itself. */
  overlay?: unknown;
  footer?: unknown;
  /** A button beside the status. */
  beside?: unknown;
}

/** Every part keeps its size whatever it says, so that nothing shifts under a finger. */
export function tableView(scene: Scene, { slider, overlay, footer, beside }: TableParts): TemplateResult {
  const { app, words, session } = scene;
  const { table, event } = scene.frame;
  // The others sit in the order in which they play after this visitor.
  const first = (session.seat ?? -1) + 1;
  const seated = [...table.players.slice(first), ...table.players.slice(0, first)].filter(({ name }) => name !== null);
  const own = seated.find(({ seat }) => seat === session.seat);
  const rivals = seated.filter((player) => player !== own);

  const { width, height } = app.view.size;
  const layout = layoutFor(
    { width, height: height - (footer ? FOOTER_PX : 0) },
    rivals.length,
    table.rules.rowSize,
    own !== undefined,
  );
  const { scale, sideways, chips, rivalCard } = layout;
  const sizes = `font-size:${16 * scale}px;--own:${layout.ownCard * scale}px;--pile:${layout.pileCard * scale}px;--rival:${rivalCard * scale}px;--per-line:${layout.ownPerLine};--lines:${Math.ceil(table.rules.rowSize / layout.ownPerLine)};--columns:${layout.columns}`;
  const acting = "seat" in event ? event.seat : table.turn?.seat;
  const enlarged = chips && rivalCard > 0 && (rivals.find(({ seat }) => seat === acting) ?? rivals.at(-1));
  const betweenRounds =
    event.type === "round.ended" && !slider
      ? html`<div class="interlude"><h3>${narrate(event, table, words, session.youSeat)}</h3>${scoreboard(scene, sideways ? 2 : 5)}</div>`
      : nothing;
  const drag = (start: PointerEvent): void => startDrag(start, (...drop) => onDrop(sceneOf(app, session), ...drop));

  return html`<div class="table"><div class="layout ${sideways ? "sideways" : ""} ${session.needsHandOver ? "handing" : ""}" .style=${sizes} @pointerdown=${drag}>
    ${barView(scene, slider)}
    <div class="board">
      <div class="others ${chips ? "chips" : ""}">
        ${rivals.map((player) => seatView(scene, player))}${enlarged ? keyed(enlarged.seat, seatView(scene, enlarged, true)) : nothing}
      </div>
      <div class="middle">${overlay ? nothing : html`${piles(scene)}<div class="says">${app.notice}${statusView(scene, beside)}</div>`}</div>
    </div>
    ${own ? seatView(scene, own) : nothing}${footer}${betweenRounds}${overlay ? html`<div class="overlay">${overlay}</div>` : nothing}
  </div></div>`;
}

export function piles(scene: Scene): TemplateResult {
  const { words, session } = scene;
  const { rules, stockCount, discards, turn } = scene.frame.table;
  const isSeated = session.seat !== null;
  const named = (card?: Card | null): string => (card ? cardName(card, rules, words) : words.empty);
  const pile = (label: string, place: TemplateResult): TemplateResult =>
    html`<div class="pile">${place}<small aria-hidden="true">${label}</small></div>`;

  // The card beneath shows while the top one flies or is dragged.
  const stock = spot(scene, {
    name: "stock",
    label: `${words.stock}: ${words.formatNumber(Math.max(0, stockCount))}`,
    content: [
      stockCount > 1 ? cardBack("") : nothing,
      stockCount > 0 ? cardBack(words.formatNumber(stockCount)) : nothing,
    ],
    tapMove: isSeated ? { type: "draw", from: "stock" } : undefined,
  });
  const onDiscards = turn?.hand ? ({ type: "discard" } as const) : ({ type: "draw", from: "discard" } as const);
  const discard = spot(scene, {
    name: "discard",
    label: `${words.discardPile}: ${named(discards.at(-1))}`,
    content: discards.slice(-2).map((card) => cardFace(scene.app.view, card, rules)),
    tapMove: isSeated ? onDiscards : undefined,
  });
  const hand = spot(scene, {
    name: "hand",
    label: `${words.hand}: ${named(turn?.hand)}`,
    content: turn?.hand ? cardFace(scene.app.view, turn.hand, rules) : nothing,
  });
  return html`<div class="piles" part="piles">
    ${pile(words.stock, stock)}${pile(words.discardPile, discard)}${pile(words.hand, hand)}
  </div>`;
}
