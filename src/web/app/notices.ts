// A notice is derived from its cause on every render, so it goes when its cause does.

import { isTransient } from "../../client/error.js";
import { isOver } from "../../engine/table.js";
import { type SeatNotice, seatNoticeOf } from "../game/seat-notice.js";
import type { Session } from "../game/session.js";

/** What has happened to the visitor's own seat. */
export function seatNotice(session: Session | null): SeatNotice | "out" | null {
  if (!session?.latest || session.leaving) return null;
  const { credentials, youSeat, playback, latest } = session;
  if (youSeat === null) return (!credentials.searchedAt && !isOver(latest) && credentials.unseated) || null;
  return seatNoticeOf(playback.log, youSeat, isOver(latest));
}

export function isNetworkFailure(error: unknown): boolean {
  return isTransient(error) && error.status !== 429;
}
