// The operations that append to the log. Each reply is made from the commit alone, so a retry can make it again.

import type { EventOf, Joined } from "../../../contract/types.js";
import type { Command } from "../../../engine/commands.js";
import { staleVersion } from "../../../engine/commands.js";
import { toGame } from "../../../engine/document.js";
import { seatOfUser } from "../../../engine/table.js";
import type { Commit } from "../../../outbox/game-view.js";
import type { Reply } from "../../../platform/calls.js";
import { json } from "../../../platform/calls.js";
import { Refusal, refuse } from "../../../platform/refusal.js";
import type { GameOperation } from "../../calls.js";
import { soundPlayer } from "../../creation.js";
import { holderName, requireAccess, requireSeatOrHost } from "../access/caller.js";
import type { GameRequest } from "../gate.js";
import type { LiveGame } from "../live-game.js";

export function commit(request: GameRequest<GameOperation>, op: GameOperation, command: Command): Reply {
  const { game, stamp } = request;
  const done = game.run(command, stamp);
  const reply = replyFor(game, op, done);
  // With no event there is no row to carry the key.
  return done.events.length > 0 ? reply : game.receipts.keep([stamp], reply);
}

export function replayCommit(game: LiveGame, { base, version }: { base: number; version: number }): Commit {
  const events = game.eventsBetween(base, version);
  return { table: game.tableAt(version), events, eventsJson: JSON.stringify(events) };
}

export function replyFor(game: LiveGame, op: GameOperation, { table, events, eventsJson }: Commit): Reply {
  const document = game.gameJson(table);
  if (op !== "joinGame") return { status: 200, body: `{"game":${document},"events":${eventsJson}}` };
  const { seat, seq, bot } = events[0] as EventOf<"player.joined">;
  const name = holderName(seat, table.reservations[seat] ? 1 : seq);
  const token = bot ? null : game.tokens.tokenFor({ seat, label: name });
  return { status: 201, body: `{"game":${document},"seat":${seat},"token":${JSON.stringify(token)}}` };
}

export function joinGame(request: GameRequest<"joinGame">): Reply {
  const { game, caller, input, stamp } = request;
  if (input.bot) requireAccess(caller, ["host"]);
  const player = soundPlayer(input, caller.principal);
  const own = player.userId === undefined ? undefined : seatOfUser(game.table, player.userId);
  const holder = own?.userId ? game.tokens.holderOf(game.table, own.seat) : null;
  if (!own || !holder) return commit(request, "joinGame", { type: "join", player });
  const joined = { game: toGame(game.id, game.table), seat: own.seat, token: game.tokens.tokenFor(holder) };
  return game.receipts.keep([stamp], json<Joined>(200, joined));
}

export function declineSeat(request: GameRequest<"declineSeat">): Reply {
  const stamp = request.lastStamp ?? request.stamp;
  return commit({ ...request, stamp }, "declineSeat", { type: "decline", seat: request.caller.seat as number });
}

export function moveCommand({ game, caller, call, input, lateSeat }: GameRequest<"playMove">): Command {
  const { version } = game.table;
  if (call.ifMatch && !call.ifMatch.includes(version)) throw new Refusal({ ...staleVersion(version), status: 412 });
  const seat = caller.seat as number;
  // Against bots the turn comes straight back, and a late move must not be played on the new one.
  if (lateSeat === seat && game.table.turn?.seat === seat && input.expectedVersion === undefined) {
    throw refuse("not_your_turn", "The turn that this move was for has timed out. Read the game and move again.");
  }
  return { type: "move", seat, move: input };
}

export function removePlayer(request: GameRequest<"removePlayer">): Reply {
  const { game, caller, input, lastStamp } = request;
  requireSeatOrHost(caller, input.seat);
  const losesToken = caller.seat !== null && game.table.status === "waiting";
  const stamp = (losesToken && lastStamp) || request.stamp;
  return commit({ ...request, stamp }, "removePlayer", { type: "leave", seat: input.seat });
}
