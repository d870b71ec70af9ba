import type { Card, GameEvent } from "../contract/types.js";
import { faceOf } from "../engine/cards.js";
import type { Table } from "../engine/table.js";
import { bidiIsolate } from "./format.js";
import type { Words } from "./words.js";

/** Such as "ace of spades". */
export function nameOfCard(card: Card, words: Words): string {
  const face = faceOf(card);
  return face ? words.cards[face.rank]({ suit: words.suits[face.suit] }) : words.joker;
}

/** One sentence for an event, or none where there is nothing to tell. The player in `reader`'s seat is "you". */
export function narrate(
  event: GameEvent,
  table: Pick<Table, "players">,
  words: Words,
  reader: number | null = null,
): string {
  const nameOf = (seat: number): string => (seat === reader ? words.you : bidiIsolate(table.players[seat]?.name ?? ""));
  const name = "seat" in event ? nameOf(event.seat) : "";
  const yours = "seat" in event && event.seat === reader ? words.yourEvents : null;
  const card = "card" in event ? nameOfCard(event.card, words) : "";
  switch (event.type) {
    case "player.joined":
      return yours?.joined ?? words.events.joined({ name });
    case "player.left":
      return words.events.seatOpened;
    case "seat.declined":
      return words.events.seatClosed;
    case "player.away":
      return yours?.goesAway ?? words.events.goesAway({ name });
    case "player.returned":
      return yours?.returns ?? words.events.returns({ name });
    case "player.resigned":
      if (event.byHost) return words.events.removed({ name: bidiIsolate(table.players[event.seat]?.name ?? "") });
      return yours?.resigns ?? words.events.resigns({ name });
    case "round.started":
      return words.round({ round: event.round });
    case "turn.started":
      return (event.final ? `${words.lastTurn} ` : "") + (yours?.turn ?? words.events.turn({ name }));
    case "turn.timed_out":
      return yours?.timedOut ?? words.events.timedOut({ name });
    case "stock.reshuffled":
      return words.events.reshuffled;
    case "card.drawn": {
      const verb = event.from === "stock" ? "draws" : "takes";
      return yours?.[verb]({ card }) ?? words.events[verb]({ name, card });
    }
    case "card.placed": {
      const values = { name, card, slot: event.slot, pickedUp: nameOfCard(event.pickedUp, words) };
      return (yours ?? words.events).places(values);
    }
    case "card.discarded":
      return yours?.discards({ card }) ?? words.events.discards({ name, card });
    case "row.completed":
      return yours?.completes ?? words.events.completes({ name });
    case "round.ended":
      return words.events.roundEnded({ round: event.round, names: words.formatList(event.completed.map(nameOf)) });
    case "game.finished":
      return event.winner === reader ? words.yourEvents.wins : words.events.wins({ name: nameOf(event.winner) });
    case "game.cancelled":
      return words.events.cancelled;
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
