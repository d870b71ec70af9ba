import { Webhook } from "standardwebhooks";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { FEED_EVENTS } from "../../src/contract/feed.js";
import { AUTO, DRAW, UNEVENTFUL } from "../support/api.js";
import { ADMIN_KEY, KEY, OTHER_KEY, seated, siteOn, withKey } from "../support/apps.js";
import { CLI, launch, run } from "../support/process.js";
import { SECRET, startReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const USUAL_KEY = `app_${"u".repeat(32)}`;
const appWebhook = await startReceiver(undefined, afterAll);
const server = useServer({
  ADMIN_KEY,
  APPS: JSON.stringify({
    site: { keys: [KEY], feed: { events: ["*"] }, webhook: appWebhook.hook({ events: FEED_EVENTS }) },
    usual: { keys: [USUAL_KEY], feed: {} },
    other: { keys: [OTHER_KEY] },
  }),
});
const site = siteOn(server);
const command = (to, flags) => [CLI, "listen", "--url", server.url, "--forward-to", to, ...flags];

async function listen(receiver, flags = [], env = { TRASH_APP_KEY: KEY }) {
  const child = launch(process.execPath, command(receiver.url, flags), { env });
  onTestFinished(() => child.killGroup());
  const [, secret] = await child.printed(/secret is (\S+)\. Ctrl-C/);
  return Object.assign(child, { secret });
}

/** The attempts about one game, as the tests share a feed. */
const triesFor = ({ tries }, game) => tries.filter(({ body }) => JSON.parse(body).data.gameId === game.id);
const typesFor = (receiver, game) => triesFor(receiver, game).map(({ body }) => JSON.parse(body).type);
const feedOf = async (game) =>
  (await site.get("/v1/apps/site/events")).events.filter(({ data }) => data.gameId === game.id);
const endOfFeed = async () => (await site.get("/v1/apps/site/events?after=now")).cursor;

it("posts the bodies and headers that the app's webhook does, signed with the secret that it prints", async () => {
  const receiver = await startReceiver();
  const { secret, printed } = await listen(receiver, ["--events", "*"]);
  const game = await server.create(
    {
      ...UNEVENTFUL,
      players: seated("ana", "bo"),
      invite: ["cy"],
      visibility: "private",
      metadata: { table: "Žižkov" },
    },
    withKey(),
  );
  const hears = (type) =>
    expect.poll(() => [appWebhook, receiver].map((one) => typesFor(one, game).at(-1))).toEqual([type, type]);
  await game.delete("/players/2", withKey());
  await game.move(0, AUTO);
  await game.delete("/players/1", withKey());
  await game.post("/rematch", withKey());
  await hears("rematch.created");
  await game.delete("", withKey());
  await hears("game.deleted");

  const [ours, real] = [triesFor(receiver, game), triesFor(appWebhook, game)];
  const bodies = (tries) => tries.map(({ body }) => body);
  expect(bodies(ours.slice(0, -1))).toEqual(bodies(real.slice(0, -1)));
  // The feed and the webhook each read the clock for a deletion.
  const { timestamp } = (await feedOf(game)).at(-1);
  expect(ours.at(-1).body).toBe(JSON.stringify({ ...JSON.parse(real.at(-1).body), timestamp }));
  expect(new Set(typesFor(receiver, game))).toEqual(
    new Set(FEED_EVENTS.filter((type) => type !== "game.cancelled" && type !== "turn.expiring")),
  );
  const shared = ({ headers }) => [headers["content-type"], headers["user-agent"], headers["webhook-id"]];
  // The id of a deletion's delivery comes from a secret of the game.
  expect(ours.slice(0, -1).map(shared)).toEqual(real.slice(0, -1).map(shared));
  for (const { body, headers } of ours) new Webhook(secret).verify(body, headers);
  await printed(new RegExp(`^\\S+ +game.deleted +${game.id} +200 in \\d+ ms$`, "m"));
});

it("posts a reminder as the app's webhook did, with the game as it was then", async () => {
  const after = await endOfFeed();
  const game = await site.open(["ny", "oz"], {
    ...UNEVENTFUL,
    rules: {},
    timer: { seconds: 3600, remindBefore: 3598 },
  });
  await game.move(0, DRAW);
  await expect.poll(() => typesFor(appWebhook, game)).toContain("turn.expiring");
  await expect.poll(async () => (await feedOf(game)).at(-1).type).toBe("turn.expiring");
  await game.post("/cancel", withKey());
  const receiver = await startReceiver();
  await listen(receiver, ["--after", after]);
  await expect.poll(() => typesFor(receiver, game)).toEqual(["turn.started", "turn.expiring", "game.cancelled"]);
  const [ours, real] = [receiver, appWebhook].map((one) =>
    triesFor(one, game).find(({ body }) => JSON.parse(body).type === "turn.expiring"),
  );
  expect([ours.body, ours.headers["webhook-id"]]).toEqual([real.body, real.headers["webhook-id"]]);
});

it("keeps its secret between runs, or takes it from TRASH_WEBHOOK_SECRET without printing it", async () => {
  const receiver = await startReceiver();
  const runs = await Promise.all([KEY, KEY, USUAL_KEY].map((key) => listen(receiver, [], { TRASH_APP_KEY: key })));
  expect(runs.map(({ secret }) => secret === runs[0].secret)).toEqual([true, true, false]);
  await Promise.all(runs.map((one) => one.killGroup()));

  const own = await startReceiver();
  const child = await listen(own, ["--app", "site"], { TRASH_ADMIN_KEY: ADMIN_KEY, TRASH_WEBHOOK_SECRET: SECRET });
  const game = await site.win("di", "ed");
  await expect.poll(() => typesFor(own, game)).toEqual(["turn.started", "game.finished"]);
  expect(own.deliveries(SECRET).at(-1).data.game.winner).toBe(0);
  expect(child.stdout).not.toContain(SECRET);
  expect(child.stderr).toBe("");
});

it("waits for a receiver that is down, and then delivers in order", async () => {
  const receiver = await startReceiver();
  receiver.down();
  const child = await listen(receiver);
  const game = await site.win("flo", "gus");
  await child.printed(/waiting: nothing listens at/);
  await receiver.up();
  await expect.poll(() => typesFor(receiver, game)).toEqual(["turn.started", "game.finished"]);
});

it("tries a failing delivery three times, goes on, and sends it again with the --after that it printed", async () => {
  const receiver = await startReceiver((response, count) =>
    count === 2 ? response.destroy() : response.writeHead(count <= 3 ? 500 : 200).end(),
  );
  const child = await listen(receiver);
  const game = await site.win("hal", "ida");
  const [, after] = await child.printed(/500, but[\s\S]*connection failed[\s\S]*--after (\S+) sends it again/);
  await child.printed(/game.finished .* 200 in/);
  await listen(receiver, ["--after", after, "--events", "turn.started"]);
  await expect
    .poll(() => typesFor(receiver, game))
    .toEqual(["turn.started", "turn.started", "turn.started", "game.finished", "turn.started"]);
  expect(new Set(triesFor(receiver, game).map(({ headers }) => headers["webhook-id"])).size).toBe(2);
});

it.each([
  ["is gone", 1, ["game.deleted"]],
  ["has passed its id to another", 2, ["game.deleted", "turn.started"]],
])("skips the events of a deleted game that %s", async (how, creations, types) => {
  const after = await endOfFeed();
  const options = { headers: { "x-api-key": KEY, "idempotency-key": `a deleted game that ${how}` } };
  const create = () => server.create({ players: seated("jo", "kit") }, options);
  const game = await create();
  await game.delete("", withKey());
  await expect.poll(async () => (await feedOf(game)).at(-1)?.type).toBe("game.deleted");
  if (creations === 2) await create();
  const receiver = await startReceiver();
  const child = await listen(receiver, ["--after", after, "--events", "turn.started, game.deleted"]);
  await child.printed(new RegExp(`turn.started +${game.id} +skipped: the game is deleted`));
  await expect.poll(() => typesFor(receiver, game)).toEqual(types);
});

it("says that the feed lacks turns", async () => {
  const child = await listen(await startReceiver(), [], { TRASH_APP_KEY: USUAL_KEY });
  await expect.poll(() => child.stderr).toContain("Add turn.started, turn.expiring to APPS.usual.feed.events.");
});

it.each([
  ["keeps no feed", 3, [], { TRASH_APP_KEY: OTHER_KEY }],
  ["no such key", 3, [], { TRASH_APP_KEY: `${KEY}x` }],
  ["does not reach back", 3, ["--after", "000000000000-1"]],
  ["Set TRASH_APP_KEY", 2, [], { TRASH_ADMIN_KEY: ADMIN_KEY }],
  ["this key's apps: site\\.", 2, ["--app", "other"]],
  ["No feed has 'card.drawn'", 2, ["--events", "card.drawn"]],
  ["--after takes", 2, ["--after", "yesterday"]],
  ["--forward-to takes", 2, ["--forward-to", "localhost:3000"]],
  ["TRASH_WEBHOOK_SECRET must", 2, [], { TRASH_APP_KEY: KEY, TRASH_WEBHOOK_SECRET: "hunter2" }],
])("refuses in one line: %s", async (words, code, flags, env = { TRASH_APP_KEY: KEY }) => {
  expect(await run(process.execPath, command(appWebhook.url, flags), { env })).toEqual({
    code,
    stdout: "",
    stderr: expect.stringMatching(`^trash-api: .*${words}.*\n$`),
  });
});
