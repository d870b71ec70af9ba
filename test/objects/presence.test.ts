import { runDurableObjectAlarm } from "cloudflare:test";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { verifyGame } from "../../src/engine/index.js";
import { AUTO, UNEVENTFUL } from "../support/api.js";
import { seeded } from "../support/random.js";
import {
  afterFirstAlarm,
  alarmOf,
  api,
  connect,
  openSockets,
  runInGame,
  socketTo,
  stopClock,
  stubOf,
} from "../support/workerd.js";

const AWAY_MS = 20_000;
const STEP_MS = 4000;

it.each([2, 3, 4, 5, 6])("keeps nobody waiting for the absent at a table of %i who come and go", async (seats) => {
  const [random, clock] = [seeded(`company ${seats}`), stopClock()];
  const players = Array.from({ length: seats }, (_, seat) => ({ name: `P${seat}` }));
  const rules = { rowSize: 5, rowsToWin: 3 };
  const game = await api.create({ players, rules, awayAfter: AWAY_MS / 1000, sandbox: { seed: `company ${seats}` } });
  const sockets = new Map();
  const waitingSince = new Map();
  let document = game.created.game;

  while (document.turn) {
    const seat = random.int(seats);
    if (!sockets.has(seat) && random.oneIn(5)) {
      sockets.set(seat, await connect(game, seat));
      await game.post(`/players/${seat}/return`, { token: game.tokens[seat] });
    } else if (sockets.has(seat) && random.oneIn(4)) {
      sockets.get(seat).close(1000);
      sockets.delete(seat);
      await expect.poll(() => openSockets(game), { interval: 1 }).toBe(sockets.size);
    }
    clock.now += STEP_MS;
    // Only the alarm may act: the game is read from its table, as a request would run its due timers too.
    if (((await alarmOf(game)) ?? Number.POSITIVE_INFINITY) <= clock.now) await runDurableObjectAlarm(stubOf(game));
    const stored = await runInGame(
      game,
      ({ storage }) => storage.sql.exec("SELECT max(version) AS last FROM log").one().last,
    );
    document = await game.read();
    expect(document.version).toBe(stored);
    if (!document.turn) break;

    if (sockets.has(document.turn.seat)) {
      waitingSince.clear();
      document = (await game.move(document.turn.seat, AUTO)).body.game;
      continue;
    }
    // Each wait runs from the last time that anyone came or went, as that one may be who is waited for.
    const present = [...sockets.keys()].join();
    if (!waitingSince.has(present)) waitingSince.clear();
    waitingSince.set(present, waitingSince.get(present) ?? clock.now);
    if (sockets.size > 0) expect(clock.now - waitingSince.get(present)).toBeLessThanOrEqual(AWAY_MS);
  }
  const exported = (await game.get("/export")).body;
  expect(exported.events.filter(({ type }) => type === "player.away").length).toBeGreaterThan(0);
  expect(verifyGame(exported).valid).toBe(true);
  for (const socket of sockets.values()) socket.close(1000);
});

it("sets no alarm while the player on turn is present, or nobody waits", async () => {
  const game = await afterFirstAlarm(await api.duel({ awayAfter: 600 }));
  const sockets = [await connect(game, 0), await connect(game, 1)];
  expect(await alarmOf(game)).toBe(null);
  for (const seat of [1, 0]) {
    sockets[seat].close(1000);
    await expect.poll(() => openSockets(game)).toBe(seat);
  }
  expect(await alarmOf(game)).toBe(null);
});

it("takes a socket whose pings have stopped for gone", async () => {
  const game = await api.duel({ awayAfter: 600 });
  const ana = await connect(game, 0);
  await new Promise((resolve) => {
    ana.addEventListener("message", ({ data }) => void (data === "pong" && resolve()));
    ana.send("ping");
  });
  await connect(game, 1);
  const clock = stopClock();
  await runDurableObjectAlarm(stubOf(game));
  clock.now += 600_000;
  await runDurableObjectAlarm(stubOf(game));
  expect((await game.read()).players[0].away).toBe(true);
});

it("waits when everybody has gone, and in a solo game", async () => {
  const clock = stopClock();
  const duel = await api.duel({ awayAfter: 5 });
  const solo = await api.create({ players: [{ name: "Ana" }, { bot: "easy" }], awayAfter: 5 });
  for (const game of [duel, solo]) {
    for (const seat of game.tokens.keys()) (await connect(game, seat)).close(1000);
    await expect.poll(() => openSockets(game)).toBe(0);
    clock.now += 60_000;
    await runDurableObjectAlarm(stubOf(game));
    expect(await game.read()).toEqual(game.created.game);
  }
});

it("marks a player who is present but has timed out twice", async () => {
  const clock = stopClock();
  const game = await api.duel({ ...UNEVENTFUL, awayAfter: 3600, timer: { seconds: 2 } });
  const sockets = [await connect(game, 0), await connect(game, 1)];
  const eventsOf = async (type) => (await game.log()).filter((event) => event.type === type);
  for (let timeouts = 0; timeouts < 2; timeouts++) {
    clock.now += 2000;
    await runDurableObjectAlarm(stubOf(game));
    await game.move(1, AUTO);
  }
  await runDurableObjectAlarm(stubOf(game));
  expect(await eventsOf("turn.timed_out")).toMatchObject([{ seat: 0 }, { seat: 0 }]);
  expect(await eventsOf("player.away")).toMatchObject([{ seat: 0 }]);
  for (const socket of sockets) socket.close(1000);
});

describe("a seat whose poll has ended", () => {
  /** Seat 1 is told of its turn by a held poll. */
  async function pollOnce(game) {
    const before = await openSockets(game);
    const poll = game.get("/turn?wait=30", { token: game.tokens[1] });
    await expect.poll(() => openSockets(game)).toBe(before + 1);
    await game.move(0, AUTO);
    expect((await poll).body.turn.seat).toBe(1);
  }

  it("leaves no timer and no alarm where no socket listens", async () => {
    const game = await afterFirstAlarm(await api.duel());
    const [started, cleared] = [vi.spyOn(globalThis, "setTimeout"), vi.spyOn(globalThis, "clearTimeout")];
    onTestFinished(() => vi.restoreAllMocks());
    await pollOnce(game);
    const left = started.mock.calls.filter(
      (_call, index) => !cleared.mock.calls.some(([timer]) => timer === started.mock.results[index].value),
    );
    expect(started.mock.calls.length).toBeGreaterThan(0);
    // The test runner's own are shorter.
    expect(left.map(([, ms]) => ms).filter((ms) => ms >= 1000)).toEqual([]);
    expect(await alarmOf(game)).toBe(null);
  });

  it.each([
    ["before", 0],
    ["after", 1],
  ])("goes offline by the alarm, for a socket that opened %s it", async (_when, pollsFirst) => {
    const clock = stopClock();
    const game = await afterFirstAlarm(await api.duel());
    if (pollsFirst) await pollOnce(game);
    const heard = await socketTo(game);
    if (!pollsFirst) await pollOnce(game);
    const online = () => heard.findLast((message) => message.online)?.online;
    await expect.poll(online).toEqual([1]);
    expect(await alarmOf(game)).toBe(clock.now + 3000);
    clock.now += 3000;
    await runDurableObjectAlarm(stubOf(game));
    await expect.poll(online).toEqual([]);
    expect(await alarmOf(game)).toBe(null);
  });

  it("is offline for a socket that opens later", async () => {
    const clock = stopClock();
    const game = await afterFirstAlarm(await api.duel());
    await pollOnce(game);
    clock.now += 3000;
    const heard = await socketTo(game);
    await expect.poll(() => heard).toMatchObject([{ type: "hello", online: [] }]);
  });
});
