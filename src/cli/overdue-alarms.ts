// At its start workerd opens the database of every object whose alarm is overdue, before any of our code runs, and a few
// thousand use up SQLite's memory. So their times are spread out beforehand.

import { readAlarms, type ScheduledAlarm, saveAlarms } from "./alarm-schedule.js";

export const MAX_ALARMS_AT_ONCE = 100;

/** The rest ring this far apart, 40 a second. A game stays awake for up to 15 seconds, and may wake its users too. */
export const ALARM_GAP_MS = 25;

export async function spreadOverdueAlarms(data: string, now: number): Promise<void> {
  await saveAlarms(queueOverdueAlarms(await readAlarms(data), now));
}

/**
 * Takes every alarm, earliest first, and gives the overdue ones that must wait, with their new times. An alarm that is
 * not yet due is never moved, and the queue leaves it its slot, so a second restart does not double the pace.
 */
export function queueOverdueAlarms(alarms: ScheduledAlarm[], now: number): ScheduledAlarm[] {
  const takenSlots = new Set(alarms.map(({ time }) => Math.ceil((time - now) / ALARM_GAP_MS)));
  const waiting = alarms.filter(({ time }) => time <= now).slice(MAX_ALARMS_AT_ONCE);
  let slot = 0;
  return waiting.map((alarm) => {
    do slot++;
    while (takenSlots.has(slot));
    return { ...alarm, time: now + slot * ALARM_GAP_MS };
  });
}
