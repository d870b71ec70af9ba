// At its start workerd opens the database of every object whose alarm is overdue, before any of our code runs, and a few
// thousand use up SQLite's memory. So their times are spread out beforehand.

import { readAlarms, type ScheduledAlarm, saveAlarms } from "./alarm-schedule.js";

/** So many may ring at once. */
export const HARMLESS_ALARMS = 100;

/** The rest ring this far apart, 40 a second. A game stays awake for up to 15 seconds, and may wake its users too. */
export const ALARM_GAP_MS = 25;

export async function spreadOverdueAlarms(data: string, now: number): Promise<void> {
  await saveAlarms(queueOverdueAlarms(await readAlarms(data), now));
}

/**
 * Takes every alarm, earliest first, and gives those that must wait, with their new times. An alarm that falls due
 * while others wait queues behind them, so a second restart does not double the pace.
 */
export function queueOverdueAlarms(alarms: ScheduledAlarm[], now: number): ScheduledAlarm[] {
  const queued: ScheduledAlarm[] = [];
  for (const alarm of alarms.slice(HARMLESS_ALARMS)) {
    const time = now + (queued.length + 1) * ALARM_GAP_MS;
    if (alarm.time > time) break;
    queued.push({ ...alarm, time });
  }
  return queued;
}
