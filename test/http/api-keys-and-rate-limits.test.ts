import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { describe, expect, it } from "vitest";
import { outcome, tally, times } from "../support/api.js";
import { startReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

describe("with API_KEYS", () => {
  const server = useServer({ API_KEYS: "first-key, second-key", RATE_LIMITS: "on", WEBHOOK_ALLOW_LOOPBACK: "false" });
  const keyed = (key) => ({ headers: { "x-api-key": key } });

  it("opening a game or asking for a match takes one of them, and playing does not", async () => {
    for (const options of [{}, keyed("first-ke"), keyed("")]) {
      expect(outcome(await server.call("POST", "/v1/games", options))).toBe("401 api_key_invalid");
      const match = await server.call("POST", "/v1/lobbies/a/match", { ...options, body: { name: "Ana" } });
      expect(outcome(match)).toBe("401 api_key_invalid");
    }
    expect(outcome(await (await server.create({}, keyed("second-key"))).join("Ana"))).toBe("201");
  });

  it("one key's holder cannot fetch another's tokens by their idempotency key", async () => {
    const key = randomUUID();
    const first = await server.create({}, { key, ...keyed("first-key") });
    expect((await server.create({}, { key, ...keyed("second-key") })).id).not.toBe(first.id);
  });

  it.each([
    ["a missing key", "/v1/games", 60_000, 401],
    ["a wrong path", "/v1/nothing", 60_000, 404],
    ["a body that is too large", "/v1/games?large", 200_000, 401],
  ])("a refusal for %s leaves its connection good for the next request", async (_what, path, size, status) => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    for (let count = 0; count < 20; count++) {
      const sent = request(server.url + path, { agent, method: "POST", headers: { "content-length": size } });
      sent.write(" ".repeat(size / 2));
      setTimeout(() => sent.end(" ".repeat(size / 2)), 10);
      const [[reply]] = await Promise.all([once(sent, "response"), once(sent, "finish")]);
      await once(reply.resume(), "end");
      expect(reply.statusCode).toBe(status);
      expect(sent.reusedSocket).toBe(count > 0);
    }
    agent.destroy();
  });

  it("a key lifts the rate limits", async () => {
    const replies = await times(250, () => server.call("POST", "/v1/games", keyed("first-key")));
    expect(tally(replies.map(outcome))).toEqual({ 201: 250 });
  });

  it("a webhook on loopback is refused unless the deployment allows it", async () => {
    const body = { webhooks: [(await startReceiver()).hook()] };
    const reply = await server.call("POST", "/v1/games", { body, ...keyed("first-key") });
    expect(reply.body.errors).toMatchObject([{ pointer: "/webhooks/0/url" }]);
  });
});

describe("with no proxy", () => {
  const server = useServer({ RATE_LIMITS: "on" });

  async function guessCode(options) {
    const [reply] = await once(request(`${server.url}/v1/codes/0000-0000`, options).end(), "response");
    await once(reply.resume(), "end");
    return reply.statusCode;
  }

  /** Twice the limit, as the count may start again once meanwhile. */
  async function useUpLimit(optionsFor) {
    const statuses = [];
    while (statuses.length <= 240 && !statuses.includes(429))
      statuses.push(await guessCode(optionsFor(statuses.length)));
    return statuses.at(-1);
  }

  it("no header chooses the address that a request counts against", async () => {
    const claiming = (address) => ({
      "cf-connecting-ip": address,
      "x-forwarded-for": address,
      "mf-cf-blob": JSON.stringify({ clientIp: `${address}:1` }),
    });
    expect(await useUpLimit((count) => ({ agent: false, headers: claiming(`192.0.2.${count}`) }))).toBe(429);
  });

  // Other systems have only one address on loopback.
  it.runIf(process.platform === "linux")("each address has a count of its own", async () => {
    expect(await useUpLimit(() => ({ localAddress: "127.0.0.2" }))).toBe(429);
    expect(await guessCode({ localAddress: "127.0.0.3" })).toBe(404);
  });
});

describe("behind a proxy", () => {
  const server = useServer({ PUBLIC_URL: "https://example.com" });
  let clients = 0;

  /** The local limiter counts by the clock's minute, so a run that crosses one is made again as another client. */
  async function withinOneMinute(count, method, path) {
    const minute = () => Math.floor(Date.now() / 60_000);
    for (;;) {
      const began = minute();
      const headers = { "cf-connecting-ip": `192.0.2.${++clients}` };
      const send = () => server.call(method, path, { headers });
      const under = [];
      while (under.length < count && minute() === began) under.push(...(await times(20, send)).map(outcome));
      const over = await send();
      if (minute() === began) return { under: tally(under), over, other: await server.call(method, path) };
    }
  }

  it("a file is compressed for a caller who accepts that", async () => {
    const fetchAs = (encoding) => fetch(`${server.url}/embed.js`, { headers: { "accept-encoding": encoding } });
    const replies = await Promise.all(["br, gzip", "identity", "gzip;q=0"].map(fetchAs));
    expect(replies.map(({ headers }) => headers.get("content-encoding"))).toEqual(["gzip", null, null]);
    expect(new Set(await Promise.all(replies.map((reply) => reply.text()))).size).toBe(1);
  });

  it("an address opens 120 games a minute", async () => {
    const { under, over, other } = await withinOneMinute(120, "POST", "/v1/games");
    expect(under).toEqual({ 201: 120 });
    expect(outcome(over)).toBe("429 rate_limited");
    expect(outcome(other)).toBe("201");
    expect(over.headers.get("retry-after")).toBe("60");
  });

  it("an address makes 6,000 requests a minute", { timeout: 180_000 }, async () => {
    const { under, over, other } = await withinOneMinute(6000, "GET", "/v1/health");
    expect(under).toEqual({ 200: 6000 });
    expect(outcome(over)).toBe("429 rate_limited");
    expect(outcome(other)).toBe("200");
  });
});
