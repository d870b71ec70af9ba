// Every example comes from one short game that the engine really plays.
import type * as Api from "../../src/contract/types.js";
import { createRematch } from "../../src/engine/decide.js";
import { type Command, createGame, type Decision, decide, fold, toGame } from "../../src/engine/index.js";
import { sha256Hex } from "../../src/engine/random.js";

const NOW = Date.parse("2026-01-01T10:00:00Z");
const hex = (label: string): string => sha256Hex(label).slice(0, 32);

export const GAME_ID = hex("game");
export const HOST_TOKEN = `host_${hex("host")}`;
export const seatToken = (seat: number, label = ""): string => `seat${seat}_${hex(`${seat}${label}`)}`;

type Step = Extract<Decision, { ok: true }>;

function accepted(decision: Decision): Step {
  if (!decision.ok) throw new Error(decision.fault.detail);
  return decision;
}

const after = ({ state }: Step, command: Command): Step =>
  accepted(decide(state, command, Date.parse(state.table.updatedAt) + 4000));

export const gameOf = ({ state }: Step, id = GAME_ID): Api.Game => toGame(id, state.table);
export const changeOf = (step: Step): Api.Change => ({ game: gameOf(step), events: step.events });

const rules = { rowSize: 3, rowsToWin: 1 };
export const NEW_GAME: Api.NewGame = { players: [{ name: "Ana" }, { bot: "normal" }], rules };
export const NEW_PLAYER = { name: "Bo", entropy: "any text I like" };
export const MOVE: Api.Move = { type: "draw", from: "stock" };

export const created = accepted(createGame(NEW_GAME, sha256Hex("seed"), NOW));
export const drawn = after(created, { type: "move", seat: 0, move: MOVE });
export const resigned = after(created, { type: "leave", seat: 0 });
export const cancelled = after(created, { type: "cancel" });
export const rematched = accepted(createRematch(resigned.state.table, sha256Hex("again"), NOW + 60_000));
export const REMATCH_ID = hex("rematch");

export const waiting = accepted(
  createGame({ players: [{ name: "Ana" }], seats: 3, rules, lobby: "my-site" }, sha256Hex("other"), NOW),
);
export const joined = after(waiting, { type: "join", player: NEW_PLAYER });
export const started = after(joined, { type: "start" });

export const NEW_WEBHOOK = { url: "https://example.com/trash", metadata: { user: "42" } };
export const WEBHOOK: Api.Webhook = {
  id: `wh_${hex("webhook")}`,
  ...NEW_WEBHOOK,
  events: ["turn.started", "game.finished", "game.cancelled"],
  seat: 0,
  status: "active",
  pending: 1,
  lastAttempt: null,
  nextAttemptAt: null,
};
export const SECRET = `whsec_${btoa("an example, not a secret")}`;

const turnStarted = created.events.at(-1) as Api.GameEvent;
export const DELIVERY: Api.Delivery = {
  type: turnStarted.type,
  timestamp: turnStarted.at,
  data: {
    gameId: GAME_ID,
    event: turnStarted,
    game: toGame(GAME_ID, fold(created.events)),
    metadata: WEBHOOK.metadata,
  },
};
