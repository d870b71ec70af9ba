import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import type { GameEvent, LegalMove } from "../src/contract/types.js";
import { createGame, decide, fold, legalMoves, normalMove } from "../src/engine/index.js";
import { OurGame, people, type Signer } from "./our-game.js";
import { bearer, connect, http, type Line, newKey } from "./wire.js";

/** A two-player game with both seats listening. */
export interface Match {
  over(): boolean;
  close(): unknown;
  /** Sends one message and waits until both seats have heard of it. `bytes` is what the second seat heard. */
  step(): Promise<{ moves: number; bytes: number }>;
}

type Channel = "socket" | "http";

interface MatchOptions {
  playForced?: true;
  /** On a socket. Over HTTP every move has an idempotency key. */
  keyed?: true;
  users?: true;
  /** With `users`: where their tokens come from. */
  sign?: Signer;
  /** With `sign`, over HTTP: each move has a token that the server has not seen. */
  renewed?: true;
}

/** The floor reads no header, but is sent as many as we are. */
const FLOOR_AUTH = bearer(`seat0_${"x".repeat(43)}`);

const bothHear = async (lines: Line[]): Promise<string> =>
  (await Promise.all(lines.map((line) => line.next())))[1] as string;

export async function ourMatch(
  base: string,
  channel: Channel,
  { playForced, keyed, users, sign, renewed }: MatchOptions = {},
): Promise<Match> {
  const game = await (users ? OurGame.createForUsers(base, {}, sign) : OurGame.create(base));
  const lines = [await game.listen(0), await game.listen(1)];
  const opening: GameEvent[] = JSON.parse(await http(`${game.url}/events`)).events;
  return playedByOurClient(opening, lines, async (seat, chosen) => {
    const move = { ...chosen, playForced };
    if (renewed) await game.renewToken(seat, sign);
    if (channel === "http") await http(`${game.url}/moves`, move, { ...game.auth(seat), ...newKey() });
    else lines[seat]?.send(JSON.stringify({ type: "move", move, idempotencyKey: keyed && randomUUID() }));
    const update = await bothHear(lines);
    return [update, update.length];
  });
}

/**
 * The floor has no rules, so its client follows a game that was played beforehand. It thus does the same work as ours,
 * in games as long, which matters where it shares two cores with the server.
 */
export async function floorMatch(base: string, channel: Channel): Promise<Match> {
  const url = `${base}/${randomUUID()}`;
  const lines = [await connect(url), await connect(url)];
  const [opening = [], ...commands] = playAlone();
  const updates = commands.map((events) => JSON.stringify({ type: "update", events })).reverse();
  return playedByOurClient(opening, lines, async (seat, move) => {
    if (channel === "http") await http(url, move, { ...FLOOR_AUTH, ...newKey() });
    else lines[seat]?.send(JSON.stringify({ type: "move", move }));
    const { length } = await bothHear(lines);
    return [updates.pop() as string, length];
  });
}

/** The events of each command of a two-player game. */
function playAlone(): GameEvent[][] {
  const commands: GameEvent[][] = [];
  let decision = createGame({ players: people(2) }, randomUUID(), Date.now());
  while (decision.ok) {
    const { events, state } = decision;
    commands.push(events);
    if (!state.table.turn) break;
    const move = normalMove(legalMoves(state.table));
    decision = decide(state, { type: "move", seat: state.table.turn.seat, move }, Date.now());
  }
  return commands;
}

function playedByOurClient(
  opening: GameEvent[],
  lines: Line[],
  play: (seat: number, move: LegalMove) => Promise<[update: string, bytes: number]>,
): Match {
  let table = fold(opening);
  return {
    over: () => table.turn === null,
    close: () => lines.map((line) => line.close()),
    async step() {
      const [update, bytes] = await play(table.turn?.seat as number, normalMove(legalMoves(table)));
      const events: GameEvent[] = JSON.parse(update).events;
      table = fold(events, table);
      let moves = 0;
      // The discard that comes with completing a row is no move of its own.
      for (const { type } of events) moves += type === "row.completed" ? -1 : Number(type.startsWith("card."));
      return { moves, bytes };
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
    // Closing would make FlatFile read a file that it is still writing.
    close() {},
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
