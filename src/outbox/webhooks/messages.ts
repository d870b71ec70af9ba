import type { Delivery, GameEvent, Reminder } from "../../contract/types.js";
import { toGame } from "../../engine/document.js";
import type { TurnReminder } from "../../engine/reminder.js";
import { sha256Hex } from "../../engine/sha256.js";
import type { Table } from "../../engine/table.js";
import type { GameView } from "../game-view.js";
import { APP_WEBHOOK_ID } from "./app-webhook.js";
import type { Message } from "./send.js";
import type { StoredWebhook } from "./stored-webhook.js";
import { textSinceLastTurn } from "./text.js";

/** `table` is as of the event. It is made from the log alone, so every retry has the same id and body. */
export function eventMessage(game: GameView, hook: StoredWebhook, event: GameEvent, table: Table): Message {
  const text = hook.text && textSinceLastTurn(game, table, event, hook.seat, hook.text);
  const delivery: Delivery = {
    type: event.type,
    timestamp: event.at,
    data: { gameId: game.id, event, game: toGame(game.id, table), metadata: hook.metadata, text },
  };
  return { id: messageId(game, hook, `${event.seq}`), body: JSON.stringify(delivery) };
}

/** It has the game as it is now, so that a move which is made from it is not stale. */
export function reminderMessage(game: GameView, hook: StoredWebhook, reminder: TurnReminder): Message {
  const { seq, seat, deadline, dueAt } = reminder;
  const { id: gameId, table } = game;
  const text =
    hook.text && textSinceLastTurn(game, table, game.eventsBetween(seq - 1, seq)[0] as GameEvent, seat, hook.text);
  const event = { type: "turn.expiring", seat, deadline } as const;
  const delivery: Reminder = {
    type: event.type,
    timestamp: new Date(dueAt).toISOString(),
    data: { gameId, event, game: toGame(gameId, table), metadata: hook.metadata, text },
  };
  return { id: messageId(game, hook, `${seq}:reminder`), body: JSON.stringify(delivery) };
}

function messageId({ id, table }: GameView, hook: StoredWebhook, subject: string): string {
  // A deleted game's id can be used again, so the app's webhook needs something else to tell the two games apart.
  const hookId = hook.id === APP_WEBHOOK_ID ? table.createdAt : hook.id;
  return `msg_${sha256Hex(`${id}:${hookId}:${subject}`).slice(0, 32)}`;
}
