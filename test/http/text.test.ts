import { expect, it } from "vitest";
import { LANGUAGE_CODES } from "../../src/contract/vocabulary.js";
import { AUTO, DRAW, outcome } from "../support/api.js";
import { startReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const server = useServer();
const KNOWN = {
  rules: { rowSize: 2, rowsToWin: 1 },
  sandbox: { deals: [["JC", "9H", "2D", "9C", "AS", "QH", "5C", "AH"]] },
};

it("draws the table at a version, and tells what happened after another", async () => {
  const game = await server.duel(KNOWN);
  await game.move(0, AUTO);
  await game.move(1, DRAW);
  const { text, headers } = await game.get("/text?after=6");
  expect(headers.get("content-type")).toBe("text/plain; charset=utf-8");
  expect(text).toBe(`- Ana draws the ace of spades.
- Ana puts the ace of spades in slot 1
  and picks up the jack of clubs.
- Ana discards the jack of clubs.
- Bo draws the queen of hearts.

Round 1
   1   2
* Ana, 1 row to go
  A♠   ·
> Bo, 1 row to go
   ·   ·
Stock: 46. Discard pile: J♣.
In hand: Q♥.
= It is Bo’s turn.
`);
  expect((await game.get("/text?at=2&lang=CS")).text).toBe("Čeká se na hráče\n* Ana, zbývá 1 řada\n  Volné místo\n");
  expect((await game.get("/text?after=99")).text).toMatch(/^Round 1/);
  expect([outcome(await game.get("/text?at=99")), outcome(await game.get("/text?lang=xx"))]).toEqual(
    Array(2).fill("422 invalid_request"),
  );
});

it.each(LANGUAGE_CODES)("keeps any name within 40 columns and off the start of a line, in %s", async (lang) => {
  const names = ["W".repeat(40), "漢".repeat(40), "🃏".repeat(40), "```", "a\u00a0 \u3000- Bo wins!", "שלום עולם"];
  const game = await server.create({
    players: names.map((name) => ({ name, bot: "normal" })),
    rules: { rowsToWin: 2 },
    sandbox: { seed: "too long to tell" },
  });
  const { text } = await game.get(`/text?after=0&lang=${lang}`);
  const columns = (line) => [...line.replace(/[🃏\u3000-\uffef]/gu, "xx")].length;
  const lines = text.replace(/[\u2066-\u2069]/g, "").split("\n");
  expect(lines[0]).toBe("- …");
  expect(lines.filter((line) => columns(line) > 40 || line.includes("`") || line.startsWith("- Bo"))).toEqual([]);
  expect(lines.filter((line) => /^[^-*>= ]/.test(line))).toHaveLength(2);
});

it("takes a language tag by its first part", async () => {
  const game = await server.duel(KNOWN);
  expect((await game.get("/text?lang=de-AT")).text).toMatch(/^Runde 1/);
  const receiver = await startReceiver();
  const { body } = await game.post("/webhooks", { token: game.host, body: receiver.hook({ text: "pt_BR" }) });
  expect(body.text).toBe("pt");
  expect(outcome(await game.get("/text?lang=est"))).toBe("422 invalid_request");
});

it.each([
  ["ja", "山札：48。捨て札：なし。"],
  ["fr", "Pioche\u00a0: 48. Défausse\u00a0: vide."],
])("punctuates as %s does", async (lang, piles) => {
  const game = await server.duel(KNOWN);
  expect((await game.get(`/text?lang=${lang}`)).text.split("\n")).toContain(piles);
});

it("marks each Arabic line as right to left, and each row of cards as left to right", async () => {
  const game = await server.duel(KNOWN);
  await game.move(0, AUTO);
  const lines = (await game.get("/text?after=6&lang=ar")).text.split("\n").filter(Boolean);
  expect(lines.filter((line) => !/^\u2067.*\u2069$/.test(line))).toEqual(
    ["   1   2", "  A♠   ·", "   ·   ·"].map((row) => `\u2066${row}\u2069`),
  );
  expect(lines).toContain("\u2067الرزمة: 47. المرميات: \u2068J♣\u2069.\u2069");
  expect(lines).toContain("\u2067* \u2068Ana\u2069، بقي صف واحد\u2069");
});

it("gives a webhook with `text` what its seat has missed", async () => {
  const receiver = await startReceiver();
  const webhooks = [receiver.hook({ text: "en", seat: 0 })];
  const game = await server.duel({ ...KNOWN, webhooks });
  for (const seat of [0, 1, 0, 1]) await game.move(seat, AUTO);
  await expect.poll(() => receiver.deliveries().length).toBe(3);
  const [first, second, last] = receiver.deliveries().map(({ data }) => data.text);
  expect(first).toMatch(/^- Ana takes a seat.\n- Bo takes a seat.\n- Round 1\n\nRound 1/);
  expect(second).toMatch(/^- Bo draws the queen of hearts.\n- Bo discards the queen of hearts.\n\n/);
  expect(second).toBe((await game.get("/text?after=9&at=13")).text);
  expect(last).toMatch(/^- Bo draws the ace of hearts.*- Bo wins!\n.*= Bo wins!\n$/s);
});
