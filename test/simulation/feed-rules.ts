import { APP } from "./model.js";
import { holds, same } from "./rule.js";
import { headersOf } from "./sending.js";

const KINDS = /^(game\.|turn\.started|player\.(joined|resigned)|seat\.declined|rematch\.created)/;

async function readFrom({ deployment }, after = "") {
  const { body } = await deployment.call("GET", `/v1/apps/site/events?after=${after}`, { headers: headersOf(APP) });
  holds("a reader's cursor works", body.events, body.detail);
  return body.hasMore ? [...body.events, ...(await readFrom({ deployment }, body.cursor))] : body.events;
}

export async function readFeed(model) {
  model.feed.push(...(await readFrom(model, model.feed.at(-1)?.id)));
}

function seatOf(event) {
  return (event.type === "game.finished" ? event.winner : event.seat) ?? null;
}

function userOf({ created, players }, event) {
  if (event.type === "player.joined") return event.userId ?? null;
  return (event.type === "seat.declined" ? created.reservations : players)[seatOf(event)]?.userId ?? null;
}

function checkReminders(events, game) {
  const ofTurns = events.filter(({ type }) => type.startsWith("turn.") || /finished|cancelled/.test(type));
  for (const [index, { type, data }] of ofTurns.entries()) {
    const before = ofTurns[index - 1];
    if (type === "turn.expiring")
      same("a reminder comes once, within its turn", [before.type, before.data.seq], ["turn.started", data.seq]);
  }
  const dueAt = Date.parse(game?.turn?.deadline) - game?.created.timer?.remindBefore * 1000;
  // The clock may have passed it since the last alarm.
  if (dueAt < Date.now() - 5000) same("an open turn's reminder is in the feed", ofTurns.at(-1).type, "turn.expiring");
}

/** `games` are the app's. */
export async function checkFeed(model, games) {
  await readFeed(model);
  const sinceDeletion = (id) => {
    const own = model.feed.filter(({ data }) => data.gameId === id);
    return own.slice(own.findLastIndex(({ type }) => type === "game.deleted") + 1);
  };
  for (const id of new Set([...model.feed.map(({ data }) => data.gameId), ...games.map(({ id }) => id)])) {
    const game = games.find((one) => one.id === id);
    const expected = (game?.events ?? [])
      .filter(({ type, seat }) => KINDS.test(type) && !(type === "turn.started" && game.players[seat].bot))
      .map((event) => [event.seq, event.type, seatOf(event), event.at]);
    checkReminders(sinceDeletion(id), game);
    const heard = sinceDeletion(id)
      .filter(({ type }) => type !== "turn.expiring")
      .map(({ type, timestamp, data }) => [data.seq, type, data.seat, timestamp]);
    same("the feed holds each event of a log once and in order", [id, heard], [id, expected]);
  }

  // A merge reaches the feed at once and a log later, or not at all if that names the user too. So another merge or an
  // erasure can fall between the two. But the feed never keeps a guest whom the log has lost.
  const isGuest = (id) => model.merges.some(({ guestId }) => guestId === id);
  const isTarget = (id) => model.merges.some(({ userId }) => userId === id);
  const mayDiffer = (inFeed, inLog) =>
    isGuest(inLog) || ([inFeed, inLog].some(isTarget) && [inFeed, inLog].every((id) => id === null || isTarget(id)));
  for (const { id, data } of await readFrom(model)) {
    const game = games.find((one) => one.id === data.gameId);
    if (!game || !sinceDeletion(game.id).some((one) => one.id === id)) continue;
    const expected = userOf(game, game.events[data.seq - 1]);
    if (!mayDiffer(data.userId, expected))
      same(
        "the feed names the user whom the log does",
        [game.id, data.seq, data.userId],
        [game.id, data.seq, expected],
      );
  }
}
