import type { Card, GameEvent, LegalMove } from "../contract/types.js";
import { faceOf, isWild } from "../engine/cards.js";
import type { Table } from "../engine/table.js";
import type { Words } from "./en.js";

const RIGHT_TO_LEFT = /[\u0590-\u08FF\u200F\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;

/** Keeps a right-to-left name from reordering the text around it. Other names get no marks, which a terminal may show. */
export function isolated(name: string): string {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** One sentence for an event, or none where there is nothing to tell. */
export function narrate(event: GameEvent, table: Pick<Table, "players">, words: Words): string {
  const nameOf = (seat: number): string => isolated(table.players[seat]?.name ?? "");
  const name = "seat" in event ? nameOf(event.seat) : "";
  const card = (which: Card): string => words.card(faceOf(which));
  switch (event.type) {
    case "player.joined":
      return words.joined(name);
    case "player.left":
      return words.left;
    case "seat.declined":
      return words.declined;
    case "player.away":
      return words.goesAway(name);
    case "player.returned":
      return words.returns(name);
    case "player.resigned":
      return words.resigns(name);
    case "round.started":
      return words.round(event.round);
    case "turn.started":
      return event.final ? `${words.lastTurn} ${words.turnOf(name)}` : words.turnOf(name);
    case "turn.timed_out":
      return words.timedOut(name);
    case "stock.reshuffled":
      return words.reshuffled;
    case "card.drawn":
      return (event.from === "stock" ? words.draws : words.takes)(name, card(event.card));
    case "card.placed":
      return words.places(name, card(event.card), event.slot, card(event.pickedUp));
    case "card.discarded":
      return words.discards(name, card(event.card));
    case "row.completed":
      return words.completes(name);
    case "round.ended":
      return words.roundEnded(event.round, event.completed.map(nameOf).join(", "));
    case "game.finished":
      return words.wins(nameOf(event.winner));
    case "game.cancelled":
      return words.cancelled;
    case "player.renamed":
    case "game.created":
    case "game.started":
    case "rematch.created":
      return "";
    default:
      event satisfies never;
      return "";
  }
}

/** What the player should do now. */
export function promptFor(moves: LegalMove[], { turn, rules }: Table, words: Words): string {
  const [first] = moves;
  if (first?.type === "draw") return moves.length > 1 ? words.promptDrawOrTake : words.promptDraw;
  if (first?.type !== "place") return words.promptDiscard;
  if (turn?.hand && isWild(turn.hand, rules)) return words.promptWild;
  return (moves.length > 1 ? words.promptSwap : words.promptPlace)(first.slot);
}
