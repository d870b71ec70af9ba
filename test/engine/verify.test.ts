import fc from "fast-check";
import { expect, it } from "vitest";
import { verifyGame } from "../../src/engine/index.js";
import { anyGame, randomLog } from "../support/games.js";

const verify = (events) => verifyGame({ format: 1, id: "id", events });
const players = [{ name: "Ana", entropy: "one" }, { name: "Bo" }, { bot: "normal" }];
const log = randomLog({
  seed: "12".repeat(32),
  request: { players, rules: { rowSize: 4, rowsToWin: 2, openDiscard: true } },
});
const changed = (event, fields) => log.with(event.seq - 1, { ...event, ...fields });

it("passes every finished or cancelled game", () => {
  const endings = new Set();
  const passes = (game) => {
    const events = randomLog(game, { cancelOdds: 200 });
    endings.add(events.at(-1).reason ?? "cancelled");
    expect(verify(JSON.parse(JSON.stringify(events)))).toEqual({ valid: true, events: events.length, sandbox: false });
  };
  fc.assert(fc.property(anyGame, passes), { seed: 7, numRuns: 100 });
  expect([...endings].sort()).toEqual(["cancelled", "completed", "last_player"]);
});

it("fails at the event where any one card was changed", () => {
  const fields = log.flatMap((event) =>
    ["card", "pickedUp", "discard"].filter((field) => event[field]).map((field) => [event, field]),
  );
  expect(fields.length).toBeGreaterThan(50);
  for (const [event, field] of fields) {
    const other = event[field] === "9C" ? "9D" : "9C";
    expect(verify(changed(event, { [field]: other }))).toMatchObject({ valid: false, seq: event.seq });
  }
});

it("fails at the event where any one move was changed", () => {
  for (const event of log.filter(({ type }) => type.startsWith("card."))) {
    const forgeries = [{ seat: (event.seat + 1) % 3 }];
    if (event.from) forgeries.push({ from: event.from === "stock" ? "discard" : "stock" });
    if (event.slot) forgeries.push({ slot: (event.slot % 4) + 1 });
    for (const fields of forgeries) {
      expect(verify(changed(event, fields))).toMatchObject({ valid: false, seq: event.seq });
    }
  }
});

it("fails at the last event when the seed was changed", () => {
  expect(verify(changed(log.at(-1), { seed: "13".repeat(32) }))).toMatchObject({ valid: false, seq: log.length });
});

it("fails at the first card shown when a player's entropy was changed", () => {
  const { seq } = log.find(({ type }) => type === "round.started");
  expect(verify(changed(log[1], { entropy: "two" }))).toMatchObject({ valid: false, seq });
});

it("fails where an event was taken out, and where one was added after the end", () => {
  expect(verify(log.toSpliced(20, 1))).toMatchObject({ valid: false, seq: 21 });
  expect(verify([...log, { ...log[10], seq: log.length + 1 }])).toMatchObject({ valid: false, seq: log.length + 1 });
});

it("reads a time in any spelling of the same moment, and no other moment", () => {
  const timed = randomLog({
    seed: "34".repeat(32),
    request: { players, rules: { rowSize: 1 }, timer: { seconds: 30 } },
  });
  const respelt = (from, to) => verify(JSON.parse(JSON.stringify(timed).replace(from, to)));
  expect(respelt(/\.000Z/g, "+00:00").valid).toBe(true);
  expect(respelt(/30\.000Z/, "30+01:00")).toMatchObject({ valid: false, seq: 7 });
});

it("does not judge a game that has not ended", () => {
  expect(verify(log.slice(0, -1))).toMatchObject({
    valid: false,
    seq: null,
    reason: expect.stringContaining("not ended"),
  });
});

it("gives a verdict, and never throws, whatever it is handed", () => {
  const damage = fc.tuple(fc.nat(log.length - 1), fc.jsonValue());
  const judged = ([index, value]) => !verifyGame(value).valid && !verify(log.with(index, value)).valid;
  fc.assert(fc.property(damage, judged), { seed: 7, numRuns: 200 });
});
