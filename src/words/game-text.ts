// A game in plain text, for a chat, an e-mail or a terminal.

import type { Card, Game, GameEvent } from "../contract/types.js";
import { faceOf } from "../engine/cards.js";
import { bidiIsolate } from "./format.js";
import { narrate } from "./narrate.js";
import type { Words } from "./words.js";

const COLUMNS = 40;
const NAME_COLUMNS = 16;
const CELL = 4;
/** What a line may end after: a word, or in Japanese, which has no spaces, a particle or a punctuation mark. */
const PIECE = / ?[^ ]+?(?:[、。：がをにはら](?![、。！])|(?= |$))/gu;
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" } as const;

/** The sentences, then the table. With `isCut`, earlier events were left out. */
export function gameText(game: Game, events: readonly GameEvent[], words: Words, isCut = false): string {
  const sentences = narrateAll(game, events, words).flatMap((sentence) => wrap(`- ${sentence}`));
  const story = [...(isCut ? ["- …"] : []), ...sentences];
  return `${[...story, ...(story.length > 0 ? [""] : []), ...tableLines(game, words)].join("\n")}\n`;
}

export function narrateAll(game: Game, events: readonly GameEvent[], words: Words): string[] {
  const players = game.players.map((player) => ({ ...player, name: player.name && plainName(player.name) }));
  const told = events.filter((event) => event.type !== "turn.started" || event.final);
  return told.map((event) => narrate(event, { players }, words)).filter(Boolean);
}

export function tableLines(game: Game, words: Words, reader: number | null = null): string[] {
  const { players, turn, round, status, winner } = game;
  const nameOf = (seat: number): string => bidiIsolate(plainName(players[seat]?.name ?? ""));
  const cells = (texts: unknown[]): string => texts.map((text) => String(text).padStart(CELL)).join("");
  const seats = players.flatMap(({ seat, name, row, rowsLeft, status }) => {
    if (name === null) return status === "open" ? `  ${words.openSeat}` : [];
    const standing = status === "resigned" ? words.resigned : rowsLeft > 0 && words.rowsToGo({ count: rowsLeft });
    const you = seat === reader ? ` (${words.you})` : "";
    const plate = `${turn?.seat === seat ? ">" : "*"} ${nameOf(seat)}${you}${standing ? `, ${standing}` : ""}`;
    return [...wrap(plate), ...(row.length > 0 ? [cells(row.map((card) => (card ? cardText(card) : "·")))] : [])];
  });
  if (round === 0) return [status === "waiting" ? words.waitingForPlayers : words.events.cancelled, ...seats];

  const slots = Array.from({ length: Math.max(...players.map(({ row }) => row.length)) }, (_, index) => index + 1);
  const discard = game.topDiscard ? cardText(game.topDiscard) : words.empty;
  let state = winner === null ? words.events.cancelled : words.events.wins({ name: nameOf(winner) });
  if (turn) state = words.events.turn({ name: nameOf(turn.seat) });
  return [
    words.round({ round }),
    cells(slots),
    ...seats,
    ...wrap(`${words.stock}: ${game.stockCount}. ${words.discardPile}: ${discard}.`),
    ...(turn?.hand ? [`${words.hand}: ${cardText(turn.hand)}.`] : []),
    ...wrap(`= ${state}`),
  ];
}

export function cardText(card: Card): string {
  const face = faceOf(card);
  return face ? face.rank + SUIT_SIGNS[face.suit] : "Jkr";
}

/** Short, on one line, and with no character that reverses the text or ends a Markdown code block. */
function plainName(name: string): string {
  const flat = name
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/\p{Bidi_Control}/gu, "")
    .replaceAll("`", "'");
  if (widthOf(flat) <= NAME_COLUMNS) return flat;
  let kept = "";
  for (const character of flat) {
    if (widthOf(kept + character) >= NAME_COLUMNS) break;
    kept += character;
  }
  return `${kept}…`;
}

/** May overestimate, which is safe as nothing is aligned after a name. */
function widthOf(text: string): number {
  const shown = text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "");
  return [...shown].length + (shown.match(/[^ -\u10ff\u1e00-\u2027]/gu)?.length ?? 0);
}

/** Later lines are indented, so that no word of a name ever starts one. */
function wrap(text: string): string[] {
  const lines: string[] = [];
  for (const [piece] of text.matchAll(PIECE)) {
    const longer = `${lines.at(-1)}${piece}`;
    if (lines.length > 0 && widthOf(longer) <= COLUMNS) lines[lines.length - 1] = longer;
    else lines.push(lines.length > 0 ? `  ${piece.trimStart()}` : piece);
  }
  return lines;
}
