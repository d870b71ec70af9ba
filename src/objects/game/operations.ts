import { LIMITS } from "../../contract/limits.js";
import { OPERATIONS } from "../../contract/operations/index.js";
import type { SeatToken } from "../../contract/types.js";
import { seatFault } from "../../engine/commands.js";
import { Refusal } from "../../platform/refusal.js";
import {
  type Asked,
  commit,
  joinCommand,
  moveCommand,
  replayCommit,
  replyFor,
  requireSeatOrHost,
  stampFor,
} from "./commands.js";
import type { LiveGame } from "./live-game.js";
import { type Call, type GameOperation, json, type Reply } from "./protocol.js";
import { readEvents, readExport, readGame, readTurn } from "./reads.js";
import { rematch } from "./rematch.js";
import type { Stamp } from "./store.js";
import type { GameEnv } from "./stub.js";
import { requireAccess } from "./tokens.js";
import { addWebhook, getWebhook, listWebhooks, removeWebhook, retryWebhook } from "./webhook-operations.js";

export interface Powers {
  env: GameEnv;
  erase(): Promise<Reply>;
}

type Answered = Exclude<GameOperation, "createGame" | "streamEvents" | "openSocket">;
type Handler<Id extends GameOperation> = (asked: Asked<Id>, powers: Powers) => Reply | Promise<Reply>;

const HANDLERS: { [Id in Answered]: Handler<Id> } = {
  getGame: ({ game, input }) => readGame(game, input),
  listEvents: ({ game, input }) => readEvents(game, input),
  getTurn: ({ game, caller }) => readTurn(game, caller.seat as number),
  exportGame: ({ game }) => readExport(game),
  joinGame: (asked) => commit(asked, "joinGame", joinCommand(asked)),
  startGame: (asked) => commit(asked, "startGame", { type: "start" }),
  playMove: (asked) => commit(asked, "playMove", moveCommand(asked)),
  cancelGame: (asked) => commit(asked, "cancelGame", { type: "cancel" }),
  removePlayer: (asked) => {
    requireSeatOrHost(asked.caller, asked.input.seat);
    return commit(asked, "removePlayer", { type: "leave", seat: asked.input.seat });
  },
  replaceToken,
  rematchGame: (asked, { env }) => rematch(asked, env),
  deleteGame: (_asked, powers) => powers.erase(),
  addWebhook,
  listWebhooks,
  getWebhook,
  removeWebhook,
  retryWebhook,
};

/** Checks the caller, replays a key that was used before, and otherwise carries the call out. */
export function perform(game: LiveGame, call: Call, powers: Powers): Reply | Promise<Reply> {
  const { op, input, token, key } = call;
  const lateSeat = game.settleTimer();

  // These two can kill the token they came with, and a retry must still get its reply. A dead token
  // and a guessable key must not fetch the new token, though.
  const outlivesToken =
    token !== undefined &&
    (op === "removePlayer" || (op === "replaceToken" && (key?.length ?? 0) >= LIMITS.passwordKeyLength));
  let stamp = outlivesToken ? stampFor(token, key, op, input) : null;
  const replayed = replay(game, op, stamp);
  if (replayed) return replayed;

  const caller = game.tokens.identify(game.table, token);
  requireAccess(caller, OPERATIONS[op].access);
  const callersStamp = stampFor(caller.name, key, op, input);
  stamp ??= callersStamp;
  const handler = HANDLERS[op as Answered] as Handler<GameOperation>;
  return replay(game, op, callersStamp) ?? handler({ game, caller, input, stamp, lateSeat }, powers);
}

function replay(game: LiveGame, op: GameOperation, stamp: Stamp | null): Reply | null {
  const receipt = stamp && game.receipts.find(stamp);
  if (!receipt) return null;
  return { ...("reply" in receipt ? receipt.reply : replyFor(game, op, replayCommit(game, receipt))), replayed: true };
}

function replaceToken({ game, caller, input: { seat }, stamp }: Asked<"replaceToken">): Reply {
  requireSeatOrHost(caller, seat);
  const holder = game.tokens.holderOf(game.table, seat);
  if (!holder) throw new Refusal(seatFault(`No person sits in seat ${seat}. Name a seat that has a token.`));
  const { token, save } = game.tokens.replacementFor(holder);
  const reply = game.receipts.keep(stamp, json<SeatToken>(200, { seat, token }), save);
  game.listeners.dropDeadTokens(game);
  return reply;
}
