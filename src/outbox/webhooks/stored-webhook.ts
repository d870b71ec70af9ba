import type { FieldError, GameEvent, NewWebhook, Webhook } from "../../contract/types.js";
import { USUAL_WEBHOOK_EVENTS } from "../../contract/webhooks.js";
import { reminderOf, type TurnReminder } from "../../engine/reminder.js";
import type { Table } from "../../engine/table.js";
import { newSecret } from "../../platform/signature.js";
import { checkWebhookUrl } from "../../platform/url-policy.js";

/** A webhook as it is stored: its settings, and a cursor into the game's log. */
export interface StoredWebhook extends Omit<Webhook, "pending"> {
  /** The name of the caller who added it. */
  owner: string;
  /** An app's webhook may have several, separated by spaces as their signatures are. */
  secret: string;
  /** Every matching event up to this `seq` is delivered, except `catchUp`. */
  cursor: number;
  /** The `seq` of the turn that was under way when the webhook was added, until it is delivered. */
  catchUp: number | null;
  /** The `seq` of the last turn whose reminder was delivered. */
  reminded?: number;
  /** Failed attempts in a row, and the time of the first. */
  failures: number;
  failingSince: number | null;
  /** Rises with each failed attempt, and with the success that follows. Release 1.1 did not store it. */
  healthVersion?: number;
}

/** Its last attempt failed. A retry clears the count of failures, but not this. */
export function isFailing({ lastAttempt }: StoredWebhook): boolean {
  return Boolean(lastAttempt?.error);
}

/** The fields of a webhook that has not failed. */
export const NO_FAILURES = { failures: 0, failingSince: null, nextAttemptAt: null } as const;

export function newWebhook(request: NewWebhook, owner: string, ownSeat: number | null): StoredWebhook {
  return {
    id: `wh_${crypto.randomUUID().replaceAll("-", "")}`,
    url: request.url,
    events: [...new Set(request.events ?? USUAL_WEBHOOK_EVENTS)],
    seat: request.seat ?? ownSeat,
    metadata: request.metadata ?? {},
    text: request.text,
    status: "active",
    lastAttempt: null,
    owner,
    secret: request.secret ?? newSecret(),
    cursor: 0,
    catchUp: null,
    ...NO_FAILURES,
  };
}

/** `at` is the JSON Pointer of the webhook within the request's body. */
export function webhookErrors({ url, seat }: NewWebhook, seats: number, allowLoopback: boolean, at = ""): FieldError[] {
  const errors: FieldError[] = [];
  const detail = checkWebhookUrl(url, allowLoopback);
  if (detail) errors.push({ pointer: `${at}/url`, detail });
  if (seat !== undefined && seat >= seats) {
    errors.push({ pointer: `${at}/seat`, detail: `Use 0 to ${seats - 1}: the game has no more seats.` });
  }
  return errors;
}

/** A webhook that is added to a game under way gets the turn that is being played, and nothing before it. */
export function startAtCurrentTurn(hook: StoredWebhook, table: Table): StoredWebhook {
  const { turn, version } = table;
  return { ...hook, cursor: version, catchUp: turn && wantsTurn(hook, turn.seat, table) ? turn.seq : null };
}

function wantsTurn(hook: StoredWebhook, seat: number, table: Table): boolean {
  return subscribes(hook, "turn.started") && (hook.seat ?? seat) === seat && table.players[seat]?.bot === null;
}

/** The open turn's reminder, if this webhook is still to get it. It may not be due yet. */
export function nextReminder(hook: StoredWebhook, table: Table): TurnReminder | null {
  const reminder = reminderOf(table);
  if (!reminder || reminder.seq === hook.reminded || (hook.seat ?? reminder.seat) !== reminder.seat) return null;
  return subscribes(hook, "turn.started") || subscribes(hook, "turn.expiring") ? reminder : null;
}

/** Any table since the event will do, as seats never change hands once turns have begun. */
export function isPending(hook: StoredWebhook, event: GameEvent, table: Table): boolean {
  if (event.seq <= hook.cursor) return event.seq === hook.catchUp;
  return event.type === "turn.started" ? wantsTurn(hook, event.seat, table) : subscribes(hook, event.type);
}

/** No event up to this `seq` is pending. */
export function deliveredUpTo({ catchUp, cursor }: StoredWebhook): number {
  return catchUp === null ? cursor : catchUp - 1;
}

/** What its owner is shown. `events` must hold the log after `deliveredUpTo`. */
export function toWebhook(hook: StoredWebhook, events: readonly GameEvent[], table: Table): Webhook {
  const { id, url, seat, metadata, text, status, lastAttempt, nextAttemptAt } = hook;
  const isReminderDue = (nextReminder(hook, table)?.dueAt ?? Number.POSITIVE_INFINITY) <= Date.now();
  const pending = events.filter((event) => isPending(hook, event, table)).length + Number(isReminderDue);
  return { id, url, events: hook.events, seat, metadata, text, status, pending, lastAttempt, nextAttemptAt };
}

function subscribes({ events }: StoredWebhook, type: Webhook["events"][number]): boolean {
  return events.includes(type) || events.includes("*");
}
