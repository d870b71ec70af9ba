// What must hold once every call has got through. The expected values come from the stored logs.
import { verifyGame } from "../../src/engine/index.js";
import { RECORD_KINDS } from "../../src/objects/game/lifecycle/backup.js";
import { clock, logged } from "./deployment.js";
import { checkFeed } from "./feed-rules.js";
import { ADMIN, APP, LOBBIES, MARKER } from "./model.js";
import { holds, same } from "./rule.js";
import { headersOf } from "./sending.js";
import { isOver, seatOfUser } from "./stored-game.js";
import { checkModeration } from "./user-rules.js";

const HOUR_MS = 3_600_000;

/** Longer than the longest wait between two tries at a call, and the work that follows it. */
const CATCH_UP_MS = 100_000;

export async function catchUp({ deployment }) {
  await deployment.mend();
  await deployment.advance(CATCH_UP_MS, 5000);
}

export async function checkInvariants(model) {
  await catchUp(model);
  const games = (await model.readAll()).sort((one, other) => other.created.at.localeCompare(one.created.at));
  const get = async (path, actor = ADMIN) =>
    (await model.deployment.call("GET", path, { headers: headersOf(actor) })).body;
  // These come first, as a request would run a timer that its alarm had missed.
  for (const game of games) checkNobodyIsStuck(model, game);
  await checkRows(model, games);
  await checkLists(get, games);
  await checkFeed(model, games.filter(isInApp("site")));
  await checkLobbies(get, games);
  await checkUsers(model, get, games);
  await checkModeration(model, get, games.filter(isInApp("site")));
  for (const game of games) await checkGame(model, get, game);
  // It comes last, as it moves the clock.
  await checkWebhookHealth(model, get, games.filter(isInApp("site")));
  const crashes = logged.filter((line) => line.includes("internal_error") && !line.includes("was lost"));
  same("no code throws", crashes, []);
}

/** With nobody playing, every timer, retry and listing comes to an end. */
export async function checkAlarmsEnd({ deployment }) {
  await deployment.advance(30 * 24 * HOUR_MS, 12 * HOUR_MS);
  const ringing = (await deployment.alarms()).map(({ binding, name }) => `${binding} ${name}`);
  same("no alarm rings for ever", ringing, []);
}

function checkNobodyIsStuck(model, game) {
  const rule = "no game waits for someone who cannot act";
  const { id, status, turn, players, reservations } = game;
  if (turn) {
    holds(rule, !players[turn.seat].bot && !players[turn.seat].erased, `${id} waits for seat ${turn.seat}.`);
    holds(rule, !turn.deadline || Date.parse(turn.deadline) > clock.now, `${id} has missed a deadline.`);
  }
  if (status !== "waiting") return;
  const isErased = (person) => person && !person.userId && (person.name === null || person.name === "Former player");
  holds(rule, ![...players, ...reservations].some(isErased), `${id} has a seat for an erased user.`);
  if (!game.meta.liveSearch) return;
  const connected = model.sockets.filter(({ gameId, open }) => open && gameId === id).length;
  const seekers = players.filter((player) => player && !player.bot).length;
  holds(rule, seekers <= connected, `The live search ${id} keeps a seeker who is absent.`);
}

async function checkRows(model, games) {
  const current = JSON.stringify([games.map(({ events }) => events), [...model.fixedNames.values()]]);
  const logged = new Set(current.match(MARKER));
  for (const { binding, name } of model.deployment.objects.values()) {
    // The other app's users have the same ids.
    if (name.split("/")[0] === "other") continue;
    const rows = JSON.stringify(await model.deployment.rowsOf(binding, name));
    const where = (words) => words.map((word) => `${word} in ${binding} ${name}`);
    same("an erased user is in no row", where([...model.erased].filter((word) => rows.includes(word))), []);
    const names = new Set(rows.match(MARKER)?.filter((marker) => marker.startsWith("N")));
    same("a replaced name is in no row", where([...names].filter((marker) => !logged.has(marker))), []);
  }
}

const idsOf = (games) => games.map(({ id }) => id);
const isInApp = (app) => (game) => game.created.app === app;
const person = (player) => [player?.name ?? null, player?.userId ?? null];
const summaryOf = ({ id, status, winner, players }) => ({ id, status, winner, players: players.map(person) });
const byId = (one, other) => one.id.localeCompare(other.id);

async function sameList(rule, get, path, games) {
  const listed = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await get(`${path}&limit=7&cursor=${cursor}`);
    listed.push(...page.games);
    cursor = page.nextCursor;
  }
  same(rule, listed.map(summaryOf).sort(byId), games.map(summaryOf).sort(byId));
}

async function checkLists(get, games) {
  await sameList("an app's list is what the logs give", get, "/v1/games?app=site", games.filter(isInApp("site")));
  await sameList("the admin's list is what the logs give", get, "/v1/games?", games.filter(isInApp(undefined)));
  const { waiting, playing } = await get("/v1/apps/site/stats");
  const count = (status) => games.filter(isInApp("site")).filter((game) => game.status === status).length;
  same("the statistics are what the logs give", [waiting, playing], [count("waiting"), count("playing")]);
}

/** The receiver is well again by now. */
async function checkWebhookHealth({ deployment }, get, games) {
  const failing = async () => (await get("/v1/apps/site/webhook?limit=50")).games.map(({ gameId }) => gameId);
  const behind = async () => {
    const hooks = await Promise.all(games.map(({ id }) => get(`/v1/games/${id}/webhooks/app`)));
    return idsOf(games.filter((_game, index) => hooks[index].pending > 0));
  };
  const listed = await failing();
  same(
    "each game whose deliveries are behind is listed",
    (await behind()).filter((id) => !listed.includes(id)),
    [],
  );
  if (listed.length === 0) return;
  await deployment.call("POST", "/v1/apps/site/webhook/retry", { headers: headersOf(APP) });
  await deployment.advance(0);
  await deployment.advance(5000);
  same("one retry delivers them all", [...(await failing()), ...(await behind())], []);
}

async function checkLobbies(get, games) {
  for (const app of ["site", undefined]) {
    for (const lobby of LOBBIES) {
      const isListed = ({ meta, status, created }) =>
        status === "waiting" &&
        created.lobby === lobby &&
        created.visibility !== "private" &&
        (meta.liveSearch || clock.now < Date.parse(created.at) + HOUR_MS);
      const page = await get(`/v1/lobbies/${lobby}/games?limit=50&app=${app ?? ""}`);
      const expected = games.filter(isInApp(app)).filter(isListed).reverse();
      same("a lobby is what the logs give", page.games.map(summaryOf), expected.map(summaryOf));
    }
  }
}

function counts(model, { id, status, players }) {
  const users = players.filter((player) => player?.userId || player?.erased);
  return status === "finished" && users.length >= 2 && model.game(id).unasked.size === 0;
}

async function checkUsers(model, get, allGames) {
  const games = allGames.filter(isInApp("site"));
  const users = [];
  for (const userId of model.userIds) {
    const seatIn = ({ players }) => players.find((player) => player?.userId === userId);
    const own = games.filter(seatIn);
    await sameList("a user's list is what the logs give", get, `/v1/users/${userId}/games?app=site`, own);

    const waits = (game) =>
      game.turn ? game.turn.seat === seatIn(game)?.seat : game.status === "waiting" && !seatIn(game);
    const waiting = games.filter((game) => seatOfUser(game, userId) >= 0 && waits(game));
    const turns = await get(`/v1/users/${userId}/turns`, APP);
    same("a user's turns are what the logs give", idsOf(turns.games).sort(), idsOf(waiting).sort());
    const invitations = waiting.filter(({ turn }) => !turn);
    await sameList(
      "a user's invitations are what the logs give",
      get,
      `/v1/users/${userId}/invitations?app=site`,
      invitations,
    );

    const counted = own.filter((game) => counts(model, game));
    const totals = { played: counted.length, won: counted.filter((game) => game.winner === seatIn(game).seat).length };
    const user = await get(`/v1/users/${userId}`, APP);
    const { name, played, won, banned } = user;
    same("a user's totals are what the logs give", { played, won }, totals);
    const expected = model.fixedNames.get(userId) ?? (own[0] ? seatIn(own[0]).name : null);
    same("a user's name is the app's, or that of their newest game", name, expected);
    same("a user is banned until it is lifted", banned, model.banned.has(userId));
    if (name !== null) users.push(user);
  }
  const found = await get("/v1/apps/site/users", APP);
  same("the search shows what each user's own page shows", found.users.sort(byId), users.sort(byId));
  const board = users
    .filter(({ played, banned }) => played > 0 && !banned)
    .map(({ id, name, played, won }) => ({ id, name, played, won }));
  const { entries } = await get("/v1/apps/site/leaderboard", APP);
  const shown = entries.map(({ userId, name, played, won }) => ({ id: userId, name, played, won }));
  same("the leaderboard shows what each user's own page shows", shown.sort(byId), board.sort(byId));
}

async function checkGame(model, get, game) {
  const path = `/v1/games/${game.id}`;
  const known = model.game(game.id);
  const undeclared = game.records.map(({ name }) => name.split(":")[0]).filter((kind) => !(kind in RECORD_KINDS));
  same("a feature declares each record", undeclared, []);
  if (isOver(game))
    same("every game that has ended verifies", verifyGame(await get(`${path}/export`)).reason, undefined);

  const { messages } = await get(`${path}/chat`);
  const writers = messages.map(({ id }) => person(game.events[known.writers.get(id) - 1]));
  same("a message keeps its writer", messages.map(person), writers);

  for (const { token, seat, label, version } of model.tokensOf(game.id)) {
    const isOwn = known.tokens.some((one) => one.token === token);
    const hasLeft = isOwn && game.events.slice(version).some((one) => one.type === "player.left" && one.seat === seat);
    const isErased = game.players[seat]?.erased;
    if (!hasLeft && !isErased && !model.isReplaced(token, game.id)) continue;
    const rule = isErased ? "an erased user's token works nowhere" : "a replaced token works nowhere";
    const refusal = game.created.visibility === "private" ? "game_not_found" : "token_invalid";
    holds(rule, (await get(path, { token })).code === refusal, `In ${game.id}: ${label}.`);
  }
}
