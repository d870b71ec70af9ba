// A community site with Trash in it, and no database: a sign-in, a "my games" page, the embed and notifications.
//   TRASH_APP_KEY=app_… node examples/site.mjs [API] [APP] [PORT]
// `npm start` prints the key of its app `local`. For invitation links that lead here, give that app a `gameUrl`:
//   npm start -- --game-url 'http://127.0.0.1:3000/play?game={gameId}'
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { signUserToken, TrashClient } from "trash-api/client";

const [api = "http://127.0.0.1:8787", app = "local", port = "3000"] = process.argv.slice(2);
const key = process.env.TRASH_APP_KEY;
if (!key) {
  console.error("Set TRASH_APP_KEY to the app's key.");
  process.exit(2);
}
const trash = new TrashClient(api, { apiKey: key });

const MEMBERS = new Map([
  ["1", "Ana"],
  ["2", "Bo"],
  ["3", "Žofie"],
]);

const escaped = (text) => String(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const page = (body) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Card club</title>
  <meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
  <body style="max-width:720px;margin:auto;padding:8px;font-family:system-ui">
  <nav><a href="/">My games</a> · <a href="/play">Play</a> · <a href="/sign-in">Switch member</a></nav><main>${body}</main>`;

/** Each form has an idempotency key of its own, so a double click on it makes one invitation. */
const memberButtons = (action, label, except) =>
  [...MEMBERS]
    .filter(([id]) => id !== except)
    .map(
      ([id, name]) => `<form method="post" action="${escaped(action)}&amp;member=${id}&amp;key=${randomUUID()}">
        <p><button>${label} ${escaped(name)}</button></form>`,
    )
    .join("");

const nameOf = ({ name, reservedFor }) => `<bdi>${escaped(name ?? reservedFor?.name ?? "an empty seat")}</bdi>`;

function statusOf({ players, status, winner }) {
  if (winner !== null) return `${nameOf(players[winner])} won`;
  const invited = players.filter((player) => player.status === "open" && player.reservedFor);
  return status === "waiting" && invited.length > 0 ? `waiting for ${invited.map(nameOf).join(" and ")}` : status;
}

async function myGames(userId) {
  const [turns, { games }] = await Promise.all([trash.listUserTurns(userId), trash.listUserGames(userId)]);
  const link = (game) =>
    `<li><a href="/play?game=${game.id}">${game.players.map(nameOf).join(" and ")}</a>: ${statusOf(game)}`;
  return `<h1>Hello, ${escaped(MEMBERS.get(userId))}</h1>
    <h2>Waiting for you: ${turns.games.length}</h2><ul>${turns.games.map(link).join("")}</ul>
    <h2>All your games</h2><ul>${games.map(link).join("")}</ul>${memberButtons("/invite?", "Invite", userId)}`;
}

/** This is the whole integration: a token that says who is signed in. */
const tokenOf = (userId) => signUserToken({ app, key, userId, name: MEMBERS.get(userId), expiresIn: 12 * 3600 });

/** It is sent as the inviter, so that it is theirs to withdraw, and their limits and blocks apply. */
async function sendInvitation(inviter, invitee, idempotencyKey) {
  const asInviter = new TrashClient(api, { userToken: await tokenOf(inviter) });
  const invite = [{ userId: invitee, name: MEMBERS.get(invitee) }];
  const { game } = await asInviter.createGame({ invite, rules: { rowsToWin: 1 }, chat: "text" }, { idempotencyKey });
  return { location: `/play?game=${game.id}` };
}

async function table(userId, query) {
  const token = await tokenOf(userId);
  return `<h1>Trash</h1><script type="module" src="${escaped(api)}/embed.js"></script>
    <trash-game user-token="${token}" game-id="${escaped(query.get("game") ?? "")}"
      code="${escaped(query.get("code") ?? "")}" lobby="club" push-worker="/trash-worker.js"></trash-game>`;
}

/** Whoever signs in next must not get the last member's notifications. */
const STOP_NOTIFICATIONS = `<script type="module">
  for (const worker of (await navigator.serviceWorker?.getRegistrations()) ?? [])
    if (worker.scope.includes("/trash-push/")) worker.unregister();
</script>`;

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, "http://site");
  const member = request.method === "POST" && MEMBERS.has(searchParams.get("member")) && searchParams.get("member");
  // A fake sign-in: the cookie is believed as it stands. A real site has sessions of its own.
  const userId = /\bmember=(\d+)/.exec(request.headers.cookie ?? "")?.[1];
  // Whoever came by an invitation goes on to its game.
  const invitation = new URLSearchParams([...searchParams].filter(([name]) => name === "game" || name === "code"));
  if (pathname === "/sign-in" && member)
    return {
      location: invitation.has("game") ? `/play?${invitation}` : "/",
      "set-cookie": `member=${member}; SameSite=Lax`,
    };
  if (pathname === "/sign-in" || !MEMBERS.has(userId))
    return `<h1>Card club</h1>${memberButtons(`/sign-in?${invitation}`, "Sign in as")}${STOP_NOTIFICATIONS}`;
  if (pathname === "/invite" && member) return sendInvitation(userId, member, searchParams.get("key") ?? randomUUID());
  return pathname === "/play" ? table(userId, searchParams) : myGames(userId);
}

const site = createServer(async (request, response) => {
  // A browser takes a service worker only from the page's own site.
  if (request.url === "/trash-worker.js")
    return response.setHeader("content-type", "text/javascript").end(`importScripts("${api}/push-worker.js");`);
  const result = await answer(request).catch((error) => {
    response.statusCode = 502;
    return `<h1>Something failed</h1><p>${escaped(error.message)}`;
  });
  // A page that came back from the cache would send its used idempotency keys again.
  response.setHeader("cache-control", "no-store");
  if (typeof result === "string") response.setHeader("content-type", "text/html; charset=utf-8").end(page(result));
  else response.writeHead(303, result).end();
}).listen(Number(port), "127.0.0.1", () => console.log(`The site is at http://127.0.0.1:${site.address().port}`));
