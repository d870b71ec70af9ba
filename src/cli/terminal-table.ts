// A game in plain text.

import type { Card, Game, GameEvent, LegalMove } from "../contract/types.js";
import { faceOf } from "../engine/cards.js";
import { en } from "../words/en.js";
import { isolated, narrate } from "../words/narrate.js";

const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" } as const;
const CELL = 4;

function cardText(card: Card): string {
  const face = faceOf(card);
  return face ? face.rank + SUIT_SIGNS[face.suit] : "Jkr";
}

export function tableText(game: Game, seat: number | null): string {
  const playing = game.players.filter(({ status }) => status === "active");
  const cells = (texts: string[]): string => texts.map((text) => text.padStart(CELL)).join("");
  const width = Math.max(...playing.map(({ row }) => row.length));
  const rows = playing.map(({ seat: own, name, row, rowsLeft }) => {
    const cards = cells(row.map((card) => (card ? cardText(card) : "·"))).padEnd(width * CELL);
    return `${cards}   ${isolated(name ?? "")}${own === seat ? " (you)" : ""}, rows to go: ${rowsLeft}`;
  });
  const discard = game.topDiscard ? cardText(game.topDiscard) : "empty";
  const hand = game.turn?.hand ? ` You hold ${cardText(game.turn.hand)}.` : "";
  const slots = cells(Array.from({ length: width }, (_, index) => String(index + 1)));
  return ["", slots, ...rows, `Stock: ${game.stockCount}. Discard pile: ${discard}.${hand}`].join("\n");
}

/** What to type for a move, and what it does. */
export function choiceFor(move: LegalMove, game: Game): { key: string; label: string } {
  if (move.type === "place") return { key: String(move.slot), label: `slot ${move.slot}` };
  if (move.type === "discard") return { key: "d", label: "discard" };
  if (move.from === "stock") return { key: "s", label: "draw from the stock" };
  return { key: "t", label: `take ${cardText(game.topDiscard as Card)}` };
}

/** Briefer than the narration for the events of a turn, and its words for the rest. Null where there is no line. */
export function eventText(event: GameEvent, { players }: Game): string | null {
  const name = "seat" in event ? isolated(players[event.seat]?.name ?? "A player") : "";
  switch (event.type) {
    case "player.joined":
      return `${isolated(event.name)} takes seat ${event.seat}.`;
    case "player.left":
      return `Seat ${event.seat} is open again.`;
    case "round.started":
      return `\nRound ${event.round}`;
    case "turn.started":
      return event.final ? `Last turn of the round for ${name}.` : null;
    case "card.drawn":
      return `${name} ${event.from === "stock" ? "draws" : "takes"} ${cardText(event.card)}.`;
    case "card.placed":
      return `  ${cardText(event.card)} goes in slot ${event.slot} and turns up ${cardText(event.pickedUp)}.`;
    case "card.discarded":
      return `  ${cardText(event.card)} is discarded.`;
    case "row.completed":
      return `${name} completes a row.`;
    case "game.finished":
      return `\n${isolated(players[event.winner]?.name ?? "")} wins.`;
    case "round.ended":
      return null;
    default:
      return narrate(event, { players }, en) || null;
  }
}
