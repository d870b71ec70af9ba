import { bidiIsolate } from "./format.js";
import type { Language } from "./language.js";
import { LANGUAGES } from "./languages.js";

export type NotificationKind = "turn" | "reminder" | "invitation" | "rematch" | "won" | "lost" | "cancelled";

/** Enough to tell one game from another on a lock screen. */
const MOST_NAMES = 3;

/** `names` are the other players. */
export function notificationText(
  language: Language,
  { kind, names, winner }: { kind: NotificationKind; names: string[]; winner: string | null },
): { title: string; body: string } {
  const { push, title, formatList } = LANGUAGES[language];
  const shown = [...names.slice(0, MOST_NAMES).map(bidiIsolate), ...(names.length > MOST_NAMES ? ["…"] : [])];
  return {
    title: kind === "lost" ? push.lost({ name: bidiIsolate(winner ?? "") }) : push[kind],
    body: names.length > 0 ? push.body({ names: formatList(shown) }) : title,
  };
}
