// What a release is made to store. Each scene gives what test/contract/stored-games.test.ts needs to go on from it.
import { createECDH, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { CreatedGame, Game, Matched, SeatToken } from "../../src/contract/types.js";
import type { Recorder } from "./recorder.js";
import { MODERATED_VARIABLES, VARIABLES } from "./recorder.js";

export interface Scene {
  clockAheadMs?: number;
  /** The first release that can play it. */
  since?: string;
  /** In place of the usual ones. */
  variables?: object;
  play(server: Recorder, folder: string): Promise<object>;
}

/** A stored webhook holds its port, so the test must listen there. This one is below the range given out at random. */
const RECEIVER_PORT = 28_417;
const RECEIVER = `http://127.0.0.1:${RECEIVER_PORT}`;
const SECRET = `whsec_${btoa("a secret for the tests only")}`;
const CENTURY_MS = 100 * 365 * 86_400_000;
const PEOPLE = [{ name: "Ana" }, { name: "Bo" }];

async function receiverThatSays(status: number, headers = {}): Promise<Server> {
  const receiver = createServer((_request, response) => response.writeHead(status, headers).end());
  await once(receiver.listen(RECEIVER_PORT, "127.0.0.1"), "listening");
  return receiver;
}

/** A finished game, its rematch in play, a replaced token, a disabled webhook and idempotency keys. */
async function played({ call, keyed }: Recorder): Promise<object> {
  const receiver = await receiverThatSays(410);
  const webhooks = [{ url: RECEIVER, metadata: { room: "č. 7" } }];
  const players = [{ name: "Zoë 🃏", entropy: "luck" }, { name: "Bo" }, { bot: "easy" }];
  const created = await keyed<CreatedGame>("/v1/games", { body: { players, rules: { rowSize: 3 }, webhooks } });
  const host = { token: created.hostToken };
  const first = `/v1/games/${created.game.id}`;
  const tokens = [created.seats[0]?.token, (await keyed<SeatToken>(`${first}/players/1/token`, host)).token];

  async function play(path: string, start: Game, turns: number): Promise<void> {
    for (let game = start, played = 0; game.turn && played < turns; played++) {
      const request = { token: tokens[game.turn.seat], body: { type: "auto" }, key: played < 2 ? randomUUID() : "" };
      ({ game } = await call<{ game: Game }>("POST", `${path}/moves`, request));
    }
  }

  await play(first, created.game, Number.POSITIVE_INFINITY);
  const { game: rematch } = await keyed<{ game: Game }>(`${first}/rematch`, host);
  const second = `/v1/games/${rematch.id}`;
  await play(second, rematch, 2);
  await sleep(500);
  const finishedExport = await call("GET", `${first}/export`);
  for (const path of [first, `${first}/webhooks`, second, `${second}/events`, `${second}/webhooks`]) {
    await call("GET", path, host);
  }
  receiver.close();
  return { finishedExport, playing: { id: rematch.id, tokens } };
}

/** Waiting games, listed and not; a seeker with a match key; and a listing whose game has started. */
async function waiting({ call, keyed }: Recorder): Promise<object> {
  const open = (more: object): Promise<CreatedGame> =>
    keyed("/v1/games", { body: { players: PEOPLE.slice(0, 1), rules: { rowSize: 2 }, ...more } });
  const [unlisted, started, listed] = [await open({}), await open({ lobby: "kept" }), await open({ lobby: "kept" })];
  await keyed(`/v1/games/${started.game.id}/players`, { body: PEOPLE[1] });
  const seeker = await keyed<Matched>("/v1/lobbies/kept/match", { body: { name: "Cy", seats: 3 } });
  await call("GET", `/v1/games/${unlisted.game.id}`);
  return { unlisted, listed, seeker };
}

/** An app's users, lists and totals; a game past its first snapshot, with chat; and a backup of all so far. */
async function site({ call, keyed, backUp }: Recorder, folder: string): Promise<object> {
  const headers = { "x-api-key": JSON.parse(VARIABLES.APPS).kept.keys[0] };
  const players = [
    { name: "Žofie", userId: "auth0|5f7c" },
    { name: "Bo", userId: "bo" },
  ];
  const open = (more: object): Promise<CreatedGame> => keyed("/v1/games", { headers, body: { players, ...more } });
  const [won, long] = [
    await open({ metadata: { room: "7" } }),
    await open({ chat: "text", awayAfter: 60, rules: { starter: "winner" } }),
  ];
  await call("DELETE", `/v1/games/${won.game.id}/players/1`, { headers });
  const [path, tokens] = [`/v1/games/${long.game.id}`, long.seats.map(({ token }) => token)];
  let { game } = long;
  for (let moves = 0; moves < 50; moves++) {
    const request = { token: tokens[game.turn?.seat ?? 0], body: game.turn?.legalMoves[0] };
    ({ game } = await call<{ game: Game }>("POST", `${path}/moves`, {
      ...request,
      key: moves % 24 ? "" : randomUUID(),
    }));
  }
  await keyed(`${path}/chat`, { token: tokens[0], body: { text: "Ahoj 🃏" } });
  await sleep(500);
  const onTurn = encodeURIComponent(players[game.turn?.seat ?? 0]?.userId ?? "");
  const lists = ["/v1/games", "/v1/apps/kept/leaderboard", "/v1/users/bo/games", `/v1/users/${onTurn}/turns`];
  for (const read of [path, `${path}/chat`, ...lists]) await call("GET", read, { headers });
  backUp(`${folder}/backup.jsonl`);
  return { playing: { id: game.id, tokens } };
}

/**
 * A name, a ban, a block, an invitation, a push subscription, a private game and a reminder, and a backup of them. A
 * join code and the feed are in no backup, so they are kept apart from the other replies.
 */
async function moderated({ call, keyed, backUp, replies }: Recorder, folder: string): Promise<object> {
  const headers = { "x-api-key": JSON.parse(MODERATED_VARIABLES.APPS).moderated.keys[0] };
  const open = (body: object): Promise<CreatedGame> => keyed("/v1/games", { headers, body });
  const users = (...ids: string[]): object[] => ids.map((userId) => ({ userId, name: userId.toUpperCase() }));
  const timer = { seconds: 86_400, remindBefore: 3600 };
  // Before his game, as no alarm would ring to rename him in it.
  await call("PATCH", "/v1/users/bo", { headers, body: { name: "Quiet" } });
  const hidden = await open({ players: users("ana", "bo"), visibility: "private", timer, metadata: { cup: "1" } });
  const waiting = await open({ players: users("ana"), seats: 3, invite: ["cy"] });
  const { token } = await call<{ token: string }>("POST", `/v1/games/${hidden.game.id}/watch-token`, { headers });
  const { code } = await call<{ code: string }>("POST", `/v1/games/${waiting.game.id}/code`, { headers });
  await call("PUT", "/v1/users/rude/ban", { headers });
  await call("PUT", "/v1/users/ana/blocks/rude", { headers });
  const keys = { p256dh: createECDH("prime256v1").generateKeys("base64url"), auth: "A".repeat(22) };
  await call("POST", "/v1/users/di/push-subscriptions", { headers, body: { endpoint: RECEIVER, keys, lang: "de" } });
  await sleep(2500);

  await call("GET", `/v1/games/${hidden.game.id}`, { token });
  const ofUsers = ["bo", "rude", "ana/blocks", "cy/invitations", "di/push-subscriptions"];
  for (const path of ofUsers) await call("GET", `/v1/users/${path}`, { headers });
  await call("GET", "/v1/games?metadata.cup=1", { headers });
  backUp(`${folder}/moderated.jsonl`);
  await call("GET", "/v1/apps/moderated/events", { headers });
  const feed = replies.pop();
  return { privateId: hidden.game.id, waitingId: waiting.game.id, code, feed };
}

/** Deliveries that wait for a retry and a turn that waits for its deadline. Both fall due once the server is gone. */
async function due({ call, keyed }: Recorder): Promise<object> {
  const receiver = await receiverThatSays(503, { "retry-after": "60" });
  const hook = { url: RECEIVER, secret: SECRET };
  const pending = await keyed<CreatedGame>("/v1/games", { body: { players: PEOPLE, webhooks: [hook] } });
  const move = { token: pending.seats[0]?.token, body: { type: "auto" } };
  await keyed(`/v1/games/${pending.game.id}/moves`, move);
  const timer = { seconds: 60, onTimeout: "resign" };
  const webhooks = [{ ...hook, events: ["game.finished"] }];
  const timed = await keyed<CreatedGame>("/v1/games", { body: { players: PEOPLE, timer, webhooks } });
  await call("GET", `/v1/games/${pending.game.id}/events`);
  await sleep(500);
  receiver.close();
  return { port: RECEIVER_PORT, pendingId: pending.game.id, timedId: timed.game.id };
}

/** By the name of the file that each leaves. `due` is last, as any later server would ring its alarms. */
export const SCENES: Record<string, Scene> = {
  replies: { play: played },
  site: { play: site, since: "1.1.0" },
  // A join code and a feed's events expire.
  moderated: { play: moderated, since: "1.2.0", variables: MODERATED_VARIABLES, clockAheadMs: CENTURY_MS },
  // A listing lasts an hour.
  waiting: { play: waiting, clockAheadMs: CENTURY_MS },
  due: { play: due },
};
