import { html, nothing, type TemplateResult } from "lit/html.js";
import type { ChatMessage, Player } from "../../contract/types.js";
import type { Words } from "../../words/words.js";
import { BOT_NAMES } from "../game/new-games.js";
import { seatNoticeOf } from "../game/seat-notice.js";
import type { Session } from "../game/session.js";
import { botFace } from "./drawings.js";

/** Null where that is not known, as only a socket hears of it. */
export function isOnline({ connection, credentials, online }: Session, { seat, bot }: Player): boolean | null {
  return bot || connection !== "socket" || credentials.tokens ? null : online.includes(seat);
}

export function nameplate(words: Words, session: Session, player: Player): TemplateResult {
  const { seat, name, bot, status, away } = player;
  let note = "";
  if (status === "resigned")
    note = seatNoticeOf(session.playback.log, seat, true) === "removed" ? words.removed : words.resigned;
  else if (away) note = words.awayAndPlayedFor;
  else if (seat === session.youSeat) note = words.you;
  else if (bot && !/\bbot\b/i.test(name ?? "")) note = words.bot;
  const online = isOnline(session, player);
  const presence = online ? words.online : words.away;
  const dot =
    online === null
      ? nothing
      : html`<i class="dot ${online ? "on" : ""}" role="img" aria-label=${presence} title=${presence}></i>`;
  // A bot that we named keeps its face in any seat.
  const face = bot ? botFace(BOT_NAMES.indexOf(name ?? "") + 1 || seat) : nothing;
  return html`<span class="avatar hue${seat % 6}" data-initial=${bot ? "" : ([...(name ?? "")][0] ?? "")}>${face}${dot}</span>
    <bdi class="name" translate="no">${name}</bdi>${note ? html`<small class="note">${note}</small>` : nothing}`;
}

export function chatText({ reaction, text }: ChatMessage, words: Words): string {
  return reaction ? words.reactions[reaction] : (text ?? "");
}
