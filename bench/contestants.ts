import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import type { GameEvent } from "../src/contract/types.js";
import { fold, legalMoves, normalMove } from "../src/engine/index.js";
import { OurGame } from "./our-game.js";
import { connect, http, type Line } from "./wire.js";

/** A two-player game with both seats listening. */
export interface Match {
  over(): boolean;
  /** Sends one message and waits until both seats have heard of it. `bytes` is what the second seat heard. */
  step(): Promise<{ moves: number; bytes: number }>;
}

type Channel = "socket" | "http";

const bothHear = async (lines: Line[]): Promise<string> =>
  (await Promise.all(lines.map((line) => line.next())))[1] as string;

export async function ourMatch(
  base: string,
  channel: Channel,
  { playForced, keyed }: { playForced?: true; keyed?: true } = {},
): Promise<Match> {
  const game = await OurGame.create(base);
  const lines = [await game.listen(0), await game.listen(1)];
  let table = fold(JSON.parse(await http(`${game.url}/events`)).events);
  return {
    over: () => table.turn === null,
    async step() {
      const seat = table.turn?.seat as number;
      const move = { ...normalMove(legalMoves(table)), playForced };
      const idempotencyKey = keyed && randomUUID();
      if (channel === "http") await http(`${game.url}/moves`, move, game.auth(seat));
      else lines[seat]?.send(JSON.stringify({ type: "move", move, idempotencyKey }));
      const update = await bothHear(lines);
      const events: GameEvent[] = JSON.parse(update).events;
      table = fold(events, table);
      // The discard that comes with completing a row is no move of its own.
      const count = (prefix: string): number => events.filter(({ type }) => type.startsWith(prefix)).length;
      return { moves: count("card.") - count("row.completed"), bytes: update.length };
    },
  };
}

/** The mean of a two-player game. */
const FLOOR_MOVES = 469;

export async function floorMatch(base: string, channel: Channel): Promise<Match> {
  const url = `${base}/${randomUUID()}`;
  const lines = [await connect(url), await connect(url)];
  const move = { type: "move", move: { type: "draw", from: "stock" } };
  let moves = 0;
  return {
    over: () => moves === FLOOR_MOVES,
    async step() {
      if (channel === "http") await http(url, move);
      else lines[moves % 2]?.send(JSON.stringify(move));
      moves++;
      return { moves: 1, bytes: (await bothHear(lines)).length };
    },
  };
}

const peerGame = createRequire(import.meta.url)("./peer/game.cjs");

/** Speaks Socket.IO's framing directly, which spares the peer the cost of its own client. */
export async function peerMatch(base: string): Promise<Match> {
  const { matchID } = JSON.parse(await http(`${base}/games/trash/create`, { numPlayers: 2 }));
  const emit = (...message: unknown[]): string => `42/trash,${JSON.stringify(message)}`;
  const payload = async (text: Promise<string>) => JSON.parse((await text).slice("42/trash,".length))[2];
  const [lines, credentials]: [Line[], string[]] = [[], []];
  let state: { G: unknown; ctx: { currentPlayer: string; gameover?: unknown }; _stateID: number };

  for (const playerID of ["0", "1"]) {
    const joined = await http(`${base}/games/trash/${matchID}/join`, { playerID, playerName: `P${playerID}` });
    const { playerCredentials } = JSON.parse(joined);
    const line = await connect(`${base}/socket.io/?EIO=4&transport=websocket`, (text, socket) => {
      if (text === "2") socket.send("3");
      else if (text.startsWith("0")) socket.send("40/trash,");
      else if (text.startsWith("40")) socket.send(emit("sync", matchID, playerID, playerCredentials, 2));
      return text.startsWith('42/trash,["update"') || text.startsWith('42/trash,["sync"');
    });
    ({ state } = await payload(line.next()));
    // FlatFile fails if it reads a file that it is still writing, as it is just after a player connects.
    await sleep(100);
    lines.push(line);
    credentials.push(playerCredentials);
  }

  return {
    over: () => state.ctx.gameover !== undefined,
    async step() {
      const seat = Number(state.ctx.currentPlayer);
      const [type, args] = peerGame.normalMove(state.G, seat);
      const action = {
        type: "MAKE_MOVE",
        payload: { type, args, playerID: `${seat}`, credentials: credentials[seat] },
      };
      lines[seat]?.send(emit("update", action, state._stateID, matchID, `${seat}`));
      const update = bothHear(lines);
      state = await payload(update);
      return { moves: 1, bytes: (await update).length };
    },
  };
}
