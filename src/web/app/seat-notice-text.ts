// It loads on demand, and so brings the words that a first game does without.

import type { Words } from "../../words/words.js";

export function describeSeatNotice(notice: keyof Words["seatNotices"], words: Words): string {
  return words.seatNotices[notice];
}
