import { reminderOf } from "../../../engine/reminder.js";
import type { Feature } from "../core/feature.js";

/** Wakes the game when its turn's reminder is due. That changes nothing: each subscription then finds it to send. */
export const reminders = {
  handlers: {},
  records: {},
  replyTypes: [],
  timer: null,
  afterChange: ({ table, services }) => {
    const dueAt = reminderOf(table)?.dueAt ?? 0;
    if (dueAt > Date.now()) services.alarm.scheduleBy(dueAt);
  },
  afterRewrite: null,
  erase: null,
  rematch: null,
} satisfies Feature;
