// A second deployment, which is restored again and again from backups of the first.
import { Deployment } from "./deployment.js";
import { catchUp } from "./invariants.js";
import { ADMIN, LOBBIES } from "./model.js";
import { same } from "./rule.js";
import { headersOf } from "./sending.js";
import { storedGame } from "./stored-game.js";

const asAdmin = (body) => ({ body, headers: headersOf(ADMIN) });

/** How far a delivery has come is each deployment's own business, and so is the spelling of a cursor. */
const LOCAL_FIELDS = ["nextCursor", "pending", "lastAttempt", "nextAttemptAt", "requestId"];

/** With `fork`, the two then end one game differently. */
export async function restoreStandby(model, fork) {
  const source = model.deployment;
  model.standby ??= new Deployment();
  const { standby } = model;
  // Whoever is connected to one deployment is absent from the other, and its games would act on that.
  for (const socket of model.sockets.splice(0)) await socket.close();
  await catchUp(model);
  const games = (await model.readAll()).sort((one, other) => other.created.at.localeCompare(one.created.at));
  const backups = [];
  for (const { id } of games) backups.push((await source.call("GET", `/v1/games/${id}/backup`, asAdmin())).body);
  const { users } = (await source.call("GET", "/v1/apps/site/user-backups", asAdmin())).body;
  const expected = await readEverything(model, source, games);

  await on(standby, source, async () => {
    await deleteWhatIsGone(standby, games);
    for (const backup of [...users, ...backups]) {
      const path = backup.key ? `/v1/apps/site/user-backups/${backup.key}` : `/v1/games/${backup.id}/backup`;
      const { status, text } = await standby.call("PUT", path, asAdmin(backup));
      same("a later backup is restored", status < 300 ? "" : text, "");
      await standby.idle();
    }
    await standby.advance(0);
    const actual = await readEverything(model, standby, games);
    for (const read in expected)
      same("a restored deployment answers as the original", [read, actual[read]], [read, expected[read]]);
  });

  const running = games.find(({ status }) => status === "playing");
  if (fork && running) await forkGame(source, standby, running);
}

async function on(deployment, before, work) {
  await before.idle();
  deployment.activate();
  await work();
  await deployment.idle();
  before.activate();
}

/** A backup does not say what was deleted, so that is the operator's work. */
async function deleteWhatIsGone(standby, games) {
  for (const { binding, name } of [...standby.objects.values()]) {
    const old = binding === "GAMES" && storedGame(name, await standby.rowsOf(binding, name));
    if (old && !games.some(({ created }) => created.commitment === old.created.commitment))
      await standby.call("DELETE", `/v1/games/${name}`, asAdmin());
  }
}

async function forkGame(source, standby, { id, turn }) {
  const path = `/v1/games/${id}`;
  await source.call("DELETE", `${path}/players/${turn.seat}`, asAdmin());
  const { body: backup } = await source.call("GET", `${path}/backup`, asAdmin());
  await on(standby, source, async () => {
    const cancel = await standby.call("POST", `${path}/cancel`, asAdmin());
    same("a restored game goes on", cancel.status, 200);
    for (let more = 0; more < 3; more++) await standby.call("PATCH", `${path}/players/0`, asAdmin({ name: "Fork" }));
    const { body } = await standby.call("PUT", `${path}/backup`, asAdmin(backup));
    same("another course of a game is refused", body.code, "game_exists");
    await standby.call("DELETE", path, asAdmin());
  });
}

async function readEverything(model, deployment, games) {
  const paths = [
    "/v1/games?limit=50",
    "/v1/games?limit=50&app=site",
    "/v1/apps/site/leaderboard",
    "/v1/apps/site/users",
    ...LOBBIES.flatMap((lobby) => [`/v1/lobbies/${lobby}/games`, `/v1/lobbies/${lobby}/games?app=site`]),
    ...model.userIds.flatMap((id) =>
      ["", "/games", "/turns", "/invitations", "/blocks", "/push-subscriptions"].map(
        (rest) => `/v1/users/${id}${rest}?app=site`,
      ),
    ),
    ...games.flatMap(({ id }) => ["", "/export", "/chat", "/webhooks"].map((rest) => `/v1/games/${id}${rest}`)),
  ];
  const answers = {};
  for (const path of paths) {
    const { text } = await deployment.call("GET", path, asAdmin());
    const isLocal = (name) => LOCAL_FIELDS.includes(name) || (name === "status" && path.endsWith("/webhooks"));
    answers[path] = JSON.parse(text, (name, value) => (isLocal(name) ? undefined : value));
  }
  for (const { id } of games) {
    for (const { token } of model.tokensOf(id))
      answers[`${token} in ${id}`] = (await deployment.call("GET", `/v1/games/${id}`, { token })).status;
  }
  return answers;
}
