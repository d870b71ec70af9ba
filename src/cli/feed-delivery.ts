// A feed event only names what happened, so the rest of a webhook's delivery is read from the game.

import { TrashError } from "../client/error.js";
import type { TrashClient } from "../client/trash-client.js";
import type { Deletion, Delivery, EventOf, FeedEvent, Game, GameEvent, Reminder } from "../contract/types.js";
import { sha256Hex } from "../engine/sha256.js";
import type { Message } from "./forward.js";

const PATIENT = { retries: Number.POSITIVE_INFINITY };

/** What the app's webhook sends for this event. Null if the game has been deleted since. */
export async function deliveryOf(trash: TrashClient, entry: FeedEvent): Promise<Message | null> {
  const { type, timestamp } = entry;
  const { gameId, seq, metadata } = entry.data;
  if (type === "game.deleted") return toMessage(entry.id, { type, timestamp, data: { gameId, metadata } });

  const found = await readAt(trash, gameId, seq as number);
  // A deleted game's id can be used again, and then this is another game's event.
  if (!found || found.game.createdAt > timestamp) return null;
  const { event, game } = found;
  const identity = `${gameId}:${game.createdAt}:${seq}`;
  if (type !== "turn.expiring")
    return toMessage(identity, { type, timestamp, data: { gameId, event, game, metadata } });

  // A reminder is in no log. Its `seq` is that of its turn's start, and the player may have moved since.
  const { seat, deadline } = event as EventOf<"turn.started">;
  const later = await gameAtTime(trash, game, timestamp).catch(nullIfDeleted);
  const reminder = { type, seat, deadline: deadline as string };
  return (
    later &&
    toMessage(`${identity}:reminder`, { type, timestamp, data: { gameId, event: reminder, game: later, metadata } })
  );
}

async function readAt(trash: TrashClient, id: string, seq: number): Promise<{ event: GameEvent; game: Game } | null> {
  const client = trash.game(id);
  try {
    const [event] = (await client.listEvents({ after: seq - 1, limit: 1 }, PATIENT)).events;
    return event ? { event, game: await client.getGame({ at: seq }, PATIENT) } : null;
  } catch (error) {
    return nullIfDeleted(error);
  }
}

async function gameAtTime(trash: TrashClient, earlier: Game, time: string): Promise<Game> {
  const client = trash.game(earlier.id);
  const { events } = await client.listEvents({ after: earlier.version }, PATIENT);
  const last = events.findLast(({ at }) => at <= time);
  return last ? client.getGame({ at: last.seq }, PATIENT) : earlier;
}

function nullIfDeleted(error: unknown): null {
  if (error instanceof TrashError && error.code === "game_not_found") return null;
  throw error;
}

function toMessage(identity: string, body: Delivery | Reminder | Deletion): Message {
  return { id: `msg_${sha256Hex(identity).slice(0, 32)}`, body: JSON.stringify(body) };
}
