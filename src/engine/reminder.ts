import type { Table } from "./table.js";

/** A reminder is no event. It follows from the open turn, and ends with it. */
export interface TurnReminder {
  /** The `seq` of its turn's `turn.started`. */
  seq: number;
  seat: number;
  deadline: string;
  dueAt: number;
}

export function reminderOf({ turn, timer }: Table): TurnReminder | null {
  if (!turn?.deadline || !timer?.remindBefore) return null;
  const { seq, seat, deadline } = turn;
  return { seq, seat, deadline, dueAt: Date.parse(deadline) - timer.remindBefore * 1000 };
}

export function dueReminder(table: Table, now: number): TurnReminder | null {
  const reminder = reminderOf(table);
  return reminder && reminder.dueAt <= now ? reminder : null;
}
