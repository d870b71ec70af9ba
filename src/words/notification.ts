import type { Language } from "./language.js";
import { bidiIsolate } from "./narrate.js";

export type NotificationKind = "turn" | "reminder" | "invitation" | "rematch" | "won" | "lost" | "cancelled";

/** `{name}` is the winner's. `{names}` are the other players. */
const TEXTS: Record<Language, Record<NotificationKind | "body", string>> = {
  en: {
    turn: "It is your turn",
    reminder: "Your turn will soon run out",
    invitation: "You are invited to a game",
    rematch: "A rematch?",
    won: "You win!",
    lost: "{name} wins",
    cancelled: "The game was cancelled",
    body: "Trash with {names}",
  },
  cs: {
    turn: "Jste na tahu",
    reminder: "Čas na váš tah brzy vyprší",
    invitation: "Máte pozvánku do hry",
    rematch: "Odveta?",
    won: "Vyhráváte!",
    lost: "Vyhrává {name}",
    cancelled: "Hra byla zrušena",
    body: "Trash, hraje také: {names}",
  },
};

/** Enough to tell one game from another on a lock screen. */
const MOST_NAMES = 3;

export function notificationText(
  language: Language,
  { kind, names, winner }: { kind: NotificationKind; names: string[]; winner: string | null },
): { title: string; body: string } {
  const texts = TEXTS[language];
  const shown = [...names.slice(0, MOST_NAMES).map(bidiIsolate), ...(names.length > MOST_NAMES ? ["…"] : [])];
  return {
    title: texts[kind].replace("{name}", () => bidiIsolate(winner ?? "")),
    body: names.length > 0 ? texts.body.replace("{names}", () => shown.join(", ")) : "Trash",
  };
}
