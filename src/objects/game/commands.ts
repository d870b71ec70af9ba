// The operations that append to the log. Each reply is made from the commit alone, so a retry can make it again.
import type { InputOf } from "../../contract/operations/index.js";
import type { EventOf } from "../../contract/types.js";
import type { Command } from "../../engine/commands.js";
import { digest } from "../../platform/hashing.js";
import { refuse } from "../../platform/refusal.js";
import type { Commit, LiveGame } from "./live-game.js";
import type { GameOperation, Reply } from "./protocol.js";
import type { Stamp } from "./store.js";
import { type Caller, holderName, requireAccess } from "./tokens.js";

/** A request whose caller is known and allowed. */
export interface Asked<Id extends GameOperation> {
  game: LiveGame;
  caller: Caller;
  input: InputOf<Id>;
  stamp: Stamp | null;
  /** The seat whose turn timed out just as this request arrived. */
  lateSeat: number | null;
}

export function stampFor(scope: string, key: string | undefined, op: GameOperation, input: unknown): Stamp | null {
  return key === undefined ? null : { key: digest(scope, key), request: digest(op, input) };
}

export function commit(asked: Asked<GameOperation>, op: GameOperation, command: Command): Reply {
  const { game, stamp } = asked;
  const done = game.run(command, stamp);
  const reply = replyFor(game, op, done);
  // With no event there is no row to carry the key.
  return done.events.length > 0 ? reply : game.receipts.keep(stamp, reply);
}

export function replayCommit(game: LiveGame, { base, version }: { base: number; version: number }): Commit {
  const events = game.eventsBetween(base, version);
  return { table: game.tableAt(version), events, eventsJson: JSON.stringify(events) };
}

export function replyFor(game: LiveGame, op: GameOperation, { table, events, eventsJson }: Commit): Reply {
  const document = game.gameJson(table);
  if (op !== "joinGame") return { status: 200, body: `{"game":${document},"events":${eventsJson}}` };
  const { seat, seq, bot } = events[0] as EventOf<"player.joined">;
  const token = bot ? null : game.tokens.tokenFor({ seat, label: holderName(seat, seq) });
  return { status: 201, body: `{"game":${document},"seat":${seat},"token":${JSON.stringify(token)}}` };
}

export function joinCommand({ caller, input }: Asked<"joinGame">): Command {
  if (input.bot) requireAccess(caller, ["host"]);
  return { type: "join", player: input };
}

export function moveCommand({ game, caller, input, lateSeat }: Asked<"playMove">): Command {
  const seat = caller.seat as number;
  // Against bots the turn comes straight back, and a late move must not be played on the new one.
  if (lateSeat === seat && game.table.turn?.seat === seat && input.expectedVersion === undefined) {
    throw refuse("not_your_turn", "The turn that this move was for has timed out. Read the game and move again.");
  }
  return { type: "move", seat, move: input };
}

export function requireSeatOrHost(caller: Caller, seat: number): void {
  if (caller.seat === null || caller.seat === seat) return;
  throw refuse("forbidden", `This is seat ${caller.seat}'s token. Use seat ${seat}'s own, or the host's.`);
}
