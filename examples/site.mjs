// A community site with Trash in it, and no database: a sign-in, a "my games" page and the embed.
//   TRASH_APP_KEY=app_… node examples/site.mjs [API] [APP] [PORT]
// `npm start` prints the key of its app `local`.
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

const memberButtons = (action, label, except) =>
  [...MEMBERS]
    .filter(([id]) => id !== except)
    .map(
      ([id, name]) => `<form method="post" action="${action}?member=${id}"><p><button>${label} ${name}</button></form>`,
    )
    .join("");

async function myGames(userId) {
  const [turns, { games }] = await Promise.all([trash.listUserTurns(userId), trash.listUserGames(userId)]);
  const link = ({ id, players, status }) => {
    const names = players.flatMap(({ name }) => (name === null ? [] : [`<bdi>${escaped(name)}</bdi>`]));
    return `<li><a href="/play?game=${id}">${names.join(" and ")}</a>: ${status}`;
  };
  return `<h1>Hello, ${MEMBERS.get(userId)}</h1>
    <h2>Waiting for you: ${turns.games.length}</h2><ul>${turns.games.map(link).join("")}</ul>
    <h2>All your games</h2><ul>${games.map(link).join("")}</ul>${memberButtons("/invite", "Invite", userId)}`;
}

/** This is the whole integration: a token that says who is signed in. */
async function table(userId, gameId) {
  const token = await signUserToken({ app, key, userId, name: MEMBERS.get(userId), expiresIn: 12 * 3600 });
  return `<h1>Trash</h1><script type="module" src="${escaped(api)}/embed.js"></script>
    <trash-game user-token="${token}" game-id="${escaped(gameId)}" lobby="club"></trash-game>`;
}

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, "http://site");
  const member = request.method === "POST" && MEMBERS.has(searchParams.get("member")) && searchParams.get("member");
  // A fake sign-in: the cookie is believed as it stands. A real site has sessions of its own.
  const userId = /\bmember=(\d+)/.exec(request.headers.cookie ?? "")?.[1];
  if (pathname === "/sign-in" && member) return { location: "/", "set-cookie": `member=${member}; SameSite=Lax` };
  if (pathname === "/sign-in" || !MEMBERS.has(userId))
    return `<h1>Card club</h1>${memberButtons("/sign-in", "Sign in as")}`;
  if (pathname === "/invite" && member) {
    const players = [{ userId, name: MEMBERS.get(userId) }];
    const { game } = await trash.createGame({ players, invite: [member], rules: { rowsToWin: 1 }, chat: "text" });
    return { location: `/play?game=${game.id}` };
  }
  return pathname === "/play" ? table(userId, searchParams.get("game") ?? "") : myGames(userId);
}

const site = createServer(async (request, response) => {
  const result = await answer(request).catch((error) => {
    response.statusCode = 502;
    return `<h1>Something failed</h1><p>${escaped(error.message)}`;
  });
  if (typeof result === "string") response.setHeader("content-type", "text/html; charset=utf-8").end(page(result));
  else response.writeHead(303, result).end();
}).listen(Number(port), "127.0.0.1", () => console.log(`The site is at http://127.0.0.1:${site.address().port}`));
