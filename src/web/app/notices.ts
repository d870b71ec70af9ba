// A notice is derived from its cause on every render, so it goes when its cause does.

import { isTransient } from "../../client/error.js";
import { isOver } from "../../engine/table.js";
import type { Words } from "../../words/words.js";
import { seatNoticeOf } from "../game/seat-notice.js";
import type { Session } from "../game/session.js";

/** What has happened to the visitor's own seat. */
export function seatNotice(session: Session | null, words: Words): string {
  if (!session?.latest || session.leaving) return "";
  const { credentials, youSeat, playback, latest } = session;
  if (youSeat === null)
    return credentials.unseated && !credentials.searchedAt && !isOver(latest)
      ? words.seatNotices[credentials.unseated]
      : "";
  const notice = seatNoticeOf(playback.log, youSeat, isOver(latest));
  return notice ? words.seatNotices[notice] : "";
}

export function isNetworkFailure(error: unknown): boolean {
  return isTransient(error) && error.status !== 429;
}
