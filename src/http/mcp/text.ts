// Our own sentences about a game. They call each player by their seat's number, and never by name.

import { LIMITS } from "../../contract/limits.js";
import type { Game, GameEvent, Player } from "../../contract/types.js";
import { isOver } from "../../engine/table.js";
import { gameText } from "../../words/game-text.js";
import { LANGUAGES } from "../../words/languages.js";

const MARKS = "Marks: > is on turn, * is another player, · is a face-down card. The numbers above the rows are slots.";

/** The events and the table, then what the table does not show. */
export function describeGame(game: Game, events: GameEvent[]): string[] {
  const shown = events.slice(-LIMITS.eventsInText);
  const players = game.players.map(
    (player): Player =>
      // The table would call a reserved seat open, so it is left out there and gets a sentence.
      player.reservedFor ? { ...player, status: "closed" } : { ...player, name: player.name && `Seat ${player.seat}` },
  );
  return [
    gameText({ ...game, players }, shown, LANGUAGES.en, shown.length < events.length),
    ...(game.round > 0 ? [MARKS] : []),
    ...(isOver(game) ? [] : [wildCards(game), ...game.players.flatMap(seatNote), ...deadline(game)]),
  ];
}

function wildCards({ rules: { wild, jokers } }: Game): string {
  const cards = [...wild, ...(jokers ? ["Jkr (joker)"] : [])];
  return cards.length > 0 ? `Wild, to fill any face-down slot: ${cards.join(", ")}.` : "No card is wild.";
}

function seatNote({ seat, reservedFor }: Player): string[] {
  return reservedFor ? [`Seat ${seat} is reserved for an invited player.`] : [];
}

/** With the seconds too, as an agent has no clock. */
function deadline({ turn, timer }: Game): string[] {
  if (!turn?.deadline) return [];
  const seconds = Math.max(0, Math.floor((Date.parse(turn.deadline) - Date.now()) / 1000));
  const then = timer?.onTimeout === "resign" ? "that seat resigns" : "the server plays it";
  return [`Seat ${turn.seat}'s turn runs out in ${seconds} s, at ${turn.deadline}. Then ${then}.`];
}

/** `you` is the caller's seat, and `link` is where others join. */
export function nextStep(game: Game, you: Player | undefined, link: string | undefined): string {
  const { status, turn, players, rematchId } = game;
  if (rematchId)
    return `The game is over, and has a rematch. Call get_game with the gameId ${rematchId} and the same token.`;
  if (isOver(game)) return "The game is over. Call create_game for another.";
  if (you?.reservedFor) return "You are invited. To take your seat, call join_game with this gameId and your token.";
  const hasFreeSeat = players.some((player) => player.status === "open" && !player.reservedFor);
  if (!you) return hasFreeSeat ? "To take a seat, call join_game." : "Call get_game to look again.";
  if (you.status !== "active") return "You are out of this game.";
  if (you.away) return "You were away, so the server plays for you. To take your seat back, call wait_for_turn.";
  if (status === "waiting" && hasFreeSeat && link) return `Others can join at ${link}\nNext: call wait_for_turn.`;
  if (turn?.seat !== you.seat) return "Next: call wait_for_turn.";
  return `It is your turn. Next: call play_move with one of these as \`move\`: ${JSON.stringify([...turn.legalMoves, { type: "auto" }])}`;
}
