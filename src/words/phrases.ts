// Phrases that are made of several messages or numbers.

import type { Words } from "./words.js";

export function duration({ hoursAndMinutes, formatNumber }: Words, seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return hoursAndMinutes({ hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  return `${formatNumber(minutes)}:${formatNumber(seconds % 60).padStart(2, formatNumber(0))}`;
}

/** Such as "2 players · 10 cards · 3 rows". */
export function rulesSummary(words: Words, seats: number, rowSize: number, rowsToWin: number): string {
  return words.rulesSummary({
    players: words.playerCount({ count: seats }),
    cards: words.cardCount({ count: rowSize }),
    rows: words.rowCount({ count: rowsToWin }),
  });
}
