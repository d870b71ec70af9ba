let second = Number.NaN;
let upToSecond = "";

/** The same as `toISOString`, which is slow enough to show in the profile of a move. */
export function isoTime(ms: number): string {
  if (!Number.isInteger(ms) || ms < 0) return new Date(ms).toISOString();
  const rest = ms % 1000;
  if (ms - rest !== second) [upToSecond, second] = [new Date(ms).toISOString().slice(0, -4), ms - rest];
  // Joining gives a flat string, where a template would give a rope that JSON.stringify is slow with.
  return [upToSecond, String(rest).padStart(3, "0"), "Z"].join("");
}
