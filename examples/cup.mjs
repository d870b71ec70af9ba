// A knock-out cup for any number of an app's users. The app needs a feed, as the local server's has.
//   TRASH_APP_KEY=app_… node examples/cup.mjs CUP USER_ID USER_ID …
// Each match is an invitation, which its two users find in their games. Stop the cup at any point, and the same
// command goes on: all it keeps is the feed's cursor, in a file, and each game's `metadata`.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { TrashClient } from "trash-api/client";

const { TRASH_URL = "http://127.0.0.1:8787", TRASH_APP_KEY, SECONDS_TO_JOIN = "86400" } = process.env;
const [cup, ...users] = process.argv.slice(2);
const ENDS = ["game.finished", "game.cancelled", "game.deleted"];

function stop(advice) {
  console.error(advice);
  process.exit(2);
}

if (!TRASH_APP_KEY || users.length === 0 || new Set(users).size < users.length)
  stop("Set TRASH_APP_KEY. Give the cup's name, and then each user's id once.");
if (!/^\d+$/.test(SECONDS_TO_JOIN)) stop("SECONDS_TO_JOIN takes a whole number.");

const trash = new TrashClient(TRASH_URL, { apiKey: TRASH_APP_KEY, retries: Number.POSITIVE_INFINITY });
const cursorFile = `cup-${encodeURIComponent(cup)}.cursor`;
/** Each match's game and winner. Match 1 is the final, and match N is between the winners of 2N and 2N + 1. */
const matches = new Map();

/** Opens every match that is ready. Gives the user who wins, null if nobody does, or undefined until that is known. */
async function advance(entrants, match) {
  if (entrants.length === 1) return entrants[0];
  if (!matches.has(match)) {
    // Uneven halves give the byes.
    const half = Math.ceil(entrants.length / 2);
    const pair = async () => [
      await advance(entrants.slice(0, half), 2 * match),
      await advance(entrants.slice(half), 2 * match + 1),
    ];
    if ((await pair()).includes(undefined)) return undefined;
    // One who won earlier may have been erased or banned since.
    for (const earlier of [2 * match, 2 * match + 1])
      if (matches.has(earlier)) await readGame(earlier, matches.get(earlier).gameId);
    const [one, other] = await pair();
    if (one === null || other === null) return one ?? other;
    await openMatch(match, [one, other]);
  }
  return matches.get(match)?.winner;
}

async function openMatch(match, invite) {
  const { game } = await trash.createGame(
    {
      invite,
      inviteExpiresIn: Number(SECONDS_TO_JOIN),
      rules: { rowsToWin: 1 },
      timer: { seconds: 86_400, onTimeout: "resign" },
      // A rematch would inherit the metadata, and pass for this match.
      rematch: "off",
      metadata: { cup, match: String(match) },
    },
    // However often this is sent, the match gets one game.
    { idempotencyKey: `knock-out-cup/${encodeURIComponent(cup)}/${match}` },
  );
  console.log(`Match ${match}: ${invite.join(" against ")}`);
  await readGame(match, game.id);
}

async function winnerOf({ id, status, winner, players }) {
  if (status === "finished") return players[winner].userId;
  if (status !== "cancelled") return undefined;
  // A walkover goes to the one who came. Before the time is up, it also goes to one whose opponent declined.
  const [created, ...events] = (await trash.game(id).exportGame()).events;
  const cancelled = events.find(({ type }) => type === "game.cancelled");
  const timeIsUp = Date.parse(cancelled.at) - Date.parse(created.at) >= created.inviteExpiresIn * 1000;
  const left = players.filter(({ status }) => status === "active" || (status === "open" && !timeIsUp));
  return left.length === 1 ? (left[0].userId ?? left[0].reservedFor.userId) : null;
}

/** A list may be a moment behind, so results come from the game itself. One deleted before its end is opened again. */
async function readGame(match, gameId) {
  try {
    const winner = await winnerOf(await trash.game(gameId).getGame());
    // A guest's games may have gone to the user whom they signed in as.
    if (winner && !users.includes(winner) && !users.some((id) => id.startsWith("guest_")))
      stop(`${winner} has played in a cup of this name. Choose a new name.`);
    matches.set(match, { gameId, winner: winner && (await trash.getUser(winner)).banned ? null : winner });
  } catch (error) {
    if (error.code !== "game_not_found") throw error;
    if (matches.get(match)?.winner === undefined) matches.delete(match);
  }
}

async function runCup(savedCursor) {
  // A wrong address should fail now. Every later request outlasts an outage.
  const [app] = (await trash.listApps({ retries: 3 })).apps;
  if (!ENDS.every((type) => app.feedEvents.includes(type))) stop(`The app needs a feed with ${ENDS.join(", ")}.`);
  // The cursor is taken before the games are read, so that no result falls between the two.
  const after = savedCursor || (await trash.listAppEvents(app.id, { after: "now" })).cursor;
  let cursor;
  do {
    const page = await trash.listGames({ metadata: { cup }, cursor });
    for (const { id, metadata } of page.games) await readGame(Number(metadata.match), id);
    cursor = page.nextCursor;
  } while (cursor);

  let champion = await advance(users, 1);
  if (champion !== undefined) return champion;
  for await (const { id, type, data } of trash.events({ after })) {
    if (data.metadata?.cup === cup && ENDS.includes(type)) {
      await readGame(Number(data.metadata.match), data.gameId);
      champion = await advance(users, 1);
      if (champion !== undefined) return champion;
    }
    writeFileSync(cursorFile, id);
  }
}

const champion = await runCup(existsSync(cursorFile) && readFileSync(cursorFile, "utf8")).catch((error) => {
  // The feed has dropped events since the last run, but the games still hold every result.
  if (error.code === "cursor_expired") return runCup();
  throw error;
});
console.log(`${champion ?? "Nobody"} wins the cup.`);
