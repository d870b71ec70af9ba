// The server helper holds each reply to the contract, and fails on a 500.
import { beforeAll, expect, it } from "vitest";
import { ANA_AND_BO, QUICK } from "../support/api.js";
import { ADMIN_KEY, appsWith, KEY, PUSH_KEYS, siteOn, tokenOf, withKey } from "../support/apps.js";
import { OPERATIONS } from "../support/contract.js";
import { BULK, damage, damagedJson, fromSchema } from "../support/from-schema.js";
import { seeded } from "../support/random.js";
import { SECRET, startReceiver } from "../support/receiver.js";
import { startServer } from "../support/server.js";
import { openSocket } from "../support/socket.js";

const TRIES = 80;

// One receiver for the whole file, as a game's timer may still be calling it after its own test.
let receiver;
let server;
beforeAll(async () => {
  receiver = await startReceiver(undefined, () => {});
  server = await startServer(appsWith({ feed: {}, webhook: receiver.hook() }));
  return () => server.kill().then(receiver.down);
});

/** A game that is waiting, playing or over, with a webhook. */
async function someGame(random, inApp = false) {
  const seats = random.pick([2, 2, 3]);
  const request = { players: ANA_AND_BO, seats, rules: QUICK, chat: "text", webhooks: [receiver.hook()] };
  const game = await (inApp
    ? server.create({ ...request, seats: 3, invite: ["cy"] }, withKey())
    : server.create(request));
  if (random.oneIn(3)) await game.post("/cancel", { token: game.host });
  return game;
}

async function userBackup() {
  await siteOn(server).block("ed", "fay");
  return (await siteOn(server).get("/v1/apps/site/user-backups", withKey(ADMIN_KEY))).users[0];
}

/** A reply is a few documents, and a line for each event or day that it was asked for or caused. */
function warrantedLength(body, text) {
  const events = body?.events?.length ?? text.split("\nid: ").length;
  const documents = (body?.games ?? body?.users ?? []).length;
  return 8192 * Math.max(1, documents) + 300 * (events + (body?.days?.length ?? 0));
}

const push = () => ({ endpoint: receiver.url, ...PUSH_KEYS, gameUrl: "https://site.invalid/{gameId}" });

const asText = (value) => encodeURIComponent(String(JSON.stringify(value)).replace(/^"|"$/g, "") || "-");

function requestFor(operation, game, random, known) {
  const all = {
    ...known,
    id: game.id,
    webhookId: game.created.webhooks[0].id,
    messageId: 1,
    wait: 0,
    lobby: "fuzz",
    app: "site",
    key: game.backup?.key,
    code: game.code,
  };
  if (operation.operationId === "getOEmbed") all.url = `${server.url}/embed/${game.id}`;
  let { path } = operation;
  const [query, headers] = [[], {}];
  for (const { name, in: place, required, schema } of operation.parameters ?? []) {
    if (!required && random.oneIn(2)) continue;
    let value = name === "seat" ? random.int(4) : (all[name] ?? fromSchema(schema, random, known));
    if (name === "Idempotency-Key") value = `a-long-enough-key-${random.int(1000)}`;
    if (random.oneIn(8) && name !== "wait") value = damage(value, random);
    if (place === "path") path = path.replace(`{${name}}`, asText(value));
    else if (place === "query") query.push(`${name}=${asText(value)}`);
    else headers[name] = asText(value);
  }
  const schema = operation.requestBody?.content["application/json"].schema;
  const raw = schema && damagedJson(game.backup ?? fromSchema(schema, random, known), random);
  let fitting = operation.security.some(({ hostToken }) => hostToken) ? game.host : game.tokens[0];
  if (operation.operationId === "declineSeat") fitting = tokenOf("cy");
  else if (operation.operationId === "mergeGuest") fitting = tokenOf("di");
  else if (["Users", "Moderation", "Apps"].includes(operation.tags[0]))
    [headers["x-api-key"], fitting] = [KEY, undefined];
  if (operation.tags[0] === "Backups") headers["x-api-key"] = ADMIN_KEY;
  const token = random.oneIn(3) ? random.pick([...game.tokens, game.host, undefined, "seat9_x", "seatNaN"]) : fitting;
  return [operation.method, `${path}?${query.join("&")}`, { raw, headers, token }];
}

it.each(OPERATIONS)("$operationId keeps to the contract, and a refusal changes nothing", async (operation) => {
  const random = seeded(operation.operationId);
  const known = { url: receiver.url, secret: SECRET, guestToken: tokenOf("guest_1"), ...push() };
  const statuses = new Set();
  const namesGame = /\{(id|code)\}/.test(operation.path);
  let game;
  for (let tries = 0; tries < TRIES; tries++) {
    const needsGame = tries === 0 || (namesGame && tries % 8 === 0);
    if (needsGame) game = await someGame(random, operation.operationId === "declineSeat");
    // The stream of a running game never ends.
    if (operation.operationId === "streamEvents" && needsGame) await game.post("/cancel", { token: game.host });
    if (operation.operationId === "restoreBackup") game.backup = (await game.get("/backup", withKey(ADMIN_KEY))).body;
    if (operation.operationId === "restoreUserBackup") game.backup = await userBackup();
    if (operation.operationId === "deleteChatMessage" && tries % 8 === 0)
      await game.post("/chat", { token: game.tokens[0], body: { text: "Hello" } });
    if (operation.operationId === "findByCode")
      game.code ??= (await game.post("/code", { token: game.host })).body.code;
    if (namesGame) game.before ??= await game.read();
    const { status, text, body } = await server.call(...requestFor(operation, game, random, known));
    expect(text.length).toBeLessThan(warrantedLength(body, text));
    statuses.add(status);
    if (status < 400) game.before = null;
    else if (game.before?.id) expect(await game.read()).toEqual(game.before);
  }
  expect(Math.min(...statuses)).toBeLessThan(operation.operationId === "openSocket" ? 427 : 300);
});

it("answers every socket message within the contract, and a refusal changes nothing", async () => {
  const random = seeded("socket");
  const game = await server.create({ players: [{ name: "Ana" }, { bot: "normal" }], sandbox: { seed: "fuzz" } });
  const socket = await openSocket(server, game, { token: game.tokens[0] });
  const kinds = new Set();
  let { version } = socket.hello.game;
  for (let tries = 0; tries < 1000; tries++) {
    const message = fromSchema({ $ref: "ClientMessage" }, random, { token: game.tokens[0] });
    const answer = await socket.ask(damagedJson(message, random));
    kinds.add(answer.type);
    expect(answer.problem?.status ?? 0).toBeLessThan(500);
    if (answer.type === "update" && !answer.replayed) version += answer.events.length;
  }
  expect([...kinds].sort()).toEqual(["error", "hello", "update"]);
  expect((await game.read()).version).toBe(version);
});

// A ratio of best times within one run, and so wide that only work out of all proportion fails it.
it.each(OPERATIONS.filter(({ requestBody, method }) => requestBody && method !== "PUT"))(
  "$operationId refuses a large body for about the price of reading one",
  async (operation) => {
    const random = seeded(`bulk ${operation.operationId}`);
    const known = { url: receiver.url, secret: SECRET, ...push() };
    const game = await someGame(random);
    const path = operation.path.replace("{id}", game.id).replace(/\{\w+\}/g, "0");
    const { schema } = operation.requestBody.content["application/json"];
    const timeOf = async (raw) => {
      const start = performance.now();
      const { status } = await server.call(operation.method, path, { raw, token: game.host });
      return status < 400 ? null : performance.now() - start;
    };
    let refused = 0;
    for (let tries = 0; tries < 16; tries++) {
      const raw = JSON.stringify(damage(fromSchema(schema, random, known), random, [BULK[tries % BULK.length]]));
      // Some large bodies are valid.
      if ((await timeOf(raw)) === null) continue;
      refused++;
      let [bulky, blank] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
      for (let repeats = 0; repeats < 10 && !(bulky < 10 * blank); repeats++) {
        blank = Math.min(blank, await timeOf("[]".padEnd(60_000)));
        bulky = Math.min(bulky, await timeOf(raw));
      }
      expect(bulky, raw.slice(0, 100)).toBeLessThan(10 * blank);
    }
    expect(refused).toBeGreaterThan(0);
  },
);
