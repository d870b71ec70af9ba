// What is said of a player who has timed out, left or gone away. A first game against a bot needs none of it.

import type { Words } from "../../words/words.js";

export function describeSeatNotice(notice: keyof Words["seatNotices"], words: Words): string {
  return words.seatNotices[notice];
}

/** `awayAfter` is the game's. */
export function describeAbsence(name: string, awayAfter: number | null, words: Words): string {
  return `${words.events.turn({ name })} ${awayAfter === null ? words.absentGameWaits : words.absentSoonPlayedFor}`;
}
