import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { normalMove, TrashClient, verifyGame } from "../../src/client/index.js";
import { ANA_AND_BO, times } from "../support/api.js";
import { seeded } from "../support/random.js";
import { startReceiver, usualNotifications } from "../support/receiver.js";
import { startCommand } from "../support/server.js";

const KILLS = 12;
const TABLES = 24;

it("loses and doubles nothing when the server is killed again and again under load", async () => {
  const [server, receiver, random] = [await startCommand(), await startReceiver(), seeded("crash")];
  let lostReplies = 0;
  const counting = (url, init) =>
    fetch(url, init).catch((error) => {
      if (error.cause?.code !== "ECONNREFUSED") lostReplies++;
      throw error;
    });
  const trash = new TrashClient(server.url, { retries: Number.POSITIVE_INFINITY, fetch: counting });
  const games = [];
  let killing = true;

  /** Game after game, each a rematch of the one before. A retry that played twice would show in the log. */
  async function keepPlaying() {
    const created = await trash.createGame({
      players: ANA_AND_BO,
      rules: { rowsToWin: 1 },
      webhooks: [receiver.hook()],
    });
    for (let { game } = created; ; ) {
      const record = { id: game.id, from: game.version, acknowledged: [] };
      games.push(record);
      while (game.turn) {
        const player = trash.game(game.id, created.seats[game.turn.seat].token);
        const change = await player.playMove(normalMove(game.turn.legalMoves));
        record.acknowledged.push(...change.events);
        game = change.game;
      }
      if (!killing) return;
      ({ game } = await trash.game(game.id, created.hostToken).rematchGame());
    }
  }

  const load = times(TABLES, keepPlaying);
  const acknowledged = () => games.reduce((sum, game) => sum + game.acknowledged.length, 0);
  for (let kills = 0; kills < KILLS; kills++) {
    const before = acknowledged();
    await expect.poll(acknowledged).toBeGreaterThan(before + 50);
    await sleep(random.int(1000));
    await server.restart();
  }
  killing = false;
  await load;
  expect(lostReplies).toBeGreaterThanOrEqual(KILLS);

  // Before any request that could wake a game.
  const endings = () =>
    new Set(receiver.tries.filter(({ body }) => body.startsWith('{"type":"game.finished"')).map(({ body }) => body));
  await expect.poll(() => endings().size, { timeout: 120_000, interval: 500 }).toBe(games.length);

  const deliveries = receiver.deliveries();
  for (const { id, from, acknowledged } of games) {
    const exported = await trash.game(id).exportGame();
    expect(exported.events.slice(from).filter(({ type }) => type !== "rematch.created")).toEqual(acknowledged);
    expect(verifyGame(exported).valid).toBe(true);
    const notified = deliveries.filter(({ data }) => data.gameId === id).map(({ data }) => data.event);
    expect(notified).toEqual(usualNotifications(exported.events));
  }
  console.info(`${games.length} games, ${acknowledged()} events, ${KILLS} kills, ${lostReplies} requests cut off.`);
});
