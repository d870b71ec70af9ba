let [lastMs, lastText] = [Number.NaN, ""];

/** `toISOString` is slow enough to show in the profile of a move, and a busy server makes several in a millisecond. */
export function isoTime(ms: number): string {
  if (ms !== lastMs) [lastText, lastMs] = [new Date(ms).toISOString(), ms];
  return lastText;
}
