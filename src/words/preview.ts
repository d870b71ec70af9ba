import type { Game } from "../contract/types.js";
import { bidiIsolate } from "./format.js";
import type { Words } from "./words.js";

/** A game's link preview: who invites, and to what. */
export function previewOf(game: Game | null, words: Words): { title: string; description: string } {
  if (!game) return { title: words.title, description: words.tagline };
  const { status, players, rules } = game;
  const names = players.flatMap(({ name }) => (name === null ? [] : bidiIsolate(name)));
  const inviter = status === "waiting" && players.find(({ name, bot }) => name !== null && !bot)?.name;
  return {
    title: inviter
      ? words.invitationTitle({ name: bidiIsolate(inviter) })
      : [words.title, words.formatList(names)].filter(Boolean).join(": "),
    description: `${words.players}: ${players.length}. ${words.rowsToWin}: ${rules.rowsToWin}. ${words.tagline}`,
  };
}
