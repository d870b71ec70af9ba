import type { SeatToken } from "../../../contract/types.js";
import { seatFault } from "../../../engine/commands.js";
import type { Reply } from "../../../platform/calls.js";
import { json } from "../../../platform/calls.js";
import { Refusal } from "../../../platform/refusal.js";
import type { Replacement } from "../../calls.js";
import { requireSeatOrHost } from "../access/caller.js";
import type { GameRequest } from "../gate.js";
import type { LiveGame } from "../live-game.js";

export function replaceToken({ game, caller, input: { seat }, stamp, lastStamp }: GameRequest<"replaceToken">): Reply {
  requireSeatOrHost(caller, seat);
  const holder = game.tokens.holderOf(game.table, seat);
  if (!holder) throw new Refusal(seatFault(`No person sits in seat ${seat}. Name a seat that has a token.`));
  const { token, save } = game.tokens.replacementFor(game.table, holder, caller.seat === null);
  const stamps = [stamp, caller.seat === null ? null : lastStamp];
  const reply = game.receipts.keep(stamps, json<SeatToken>(200, { seat, token }), save);
  game.dropDeadTokens();
  game.planAhead();
  return reply;
}

export function followReplacements(game: LiveGame, replacements: Replacement[]): void {
  game.tokens.follow(game.table, replacements);
  game.dropDeadTokens();
  game.planAhead();
}
