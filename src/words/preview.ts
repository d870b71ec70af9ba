import type { Game } from "../contract/types.js";
import { bidiIsolate } from "./format.js";
import type { ServerWords } from "./words.js";

/** A game's link preview: who invites, and to what. */
export function previewOf(game: Game | null, words: ServerWords): { title: string; description: string } {
  if (!game) return { title: words.title, description: words.tagline };
  const { status, players, rules } = game;
  const names = players.flatMap(({ name }) => (name === null ? [] : bidiIsolate(name)));
  const inviter = status === "waiting" && players.find(({ name, bot }) => name !== null && !bot)?.name;
  const whoPlays = names.length > 0 ? words.preview.title({ names: words.formatList(names) }) : words.title;
  return {
    title: inviter ? words.invitationTitle({ name: bidiIsolate(inviter) }) : whoPlays,
    description: words.preview.description({ players: players.length, rows: rules.rowsToWin, tagline: words.tagline }),
  };
}
