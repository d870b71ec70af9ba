// A game in plain text, for a chat, an e-mail or a terminal.

import type { Card, Game, GameEvent } from "../contract/types.js";
import { faceOf } from "../engine/cards.js";
import { bidiIsolate } from "./format.js";
import { narrate } from "./narrate.js";
import type { ServerWords } from "./words.js";

const COLUMNS = 40;
const NAME_COLUMNS = 16;
const CELL = 4;
/** A line may break before a space, or in Japanese, which has no spaces, after a particle or a punctuation mark. */
const BREAK = /(?= (?!\u2060))|(?<=[、。：がをにはら])(?![、。！\u2060])/u;
/** The word joiner, which forbids a break. It is taken out again once the lines are made. */
const JOINER = "\u2060";
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" } as const;

/** Words, or the cells of a row, which runs from the left in every language. */
interface Line {
  text: string;
  isRow?: boolean;
}

/** The sentences, then the table. With `isCut`, earlier events were left out. */
export function gameText(game: Game, events: readonly GameEvent[], words: ServerWords, isCut = false): string {
  const sentences = sentencesOf(game, events, words, unbrokenName).flatMap((sentence) => wrap(`- ${sentence}`));
  const story = [...(isCut ? [{ text: "- …" }] : []), ...sentences];
  // Plain text has no direction, so each line of a right-to-left language carries its own.
  const show = ({ text, isRow }: Line): string =>
    words.direction === "rtl" ? `${isRow ? "\u2066" : "\u2067"}${text}\u2069` : text;
  const table = layOutTable(game, words, null);
  return `${[...story.map(show), ...(story.length > 0 ? [""] : []), ...table.map(show)].join("\n")}\n`;
}

export function narrateAll(game: Game, events: readonly GameEvent[], words: ServerWords): string[] {
  return sentencesOf(game, events, words, plainName);
}

export function tableLines(game: Game, words: ServerWords, reader: number | null = null): string[] {
  return layOutTable(game, words, reader).map(({ text }) => text);
}

function sentencesOf(
  game: Game,
  events: readonly GameEvent[],
  words: ServerWords,
  showName: (name: string) => string,
): string[] {
  const players = game.players.map((player) => ({ ...player, name: player.name && showName(player.name) }));
  const told = events.filter((event) => event.type !== "turn.started" || event.final);
  return told.map((event) => narrate(event, { players }, words)).filter(Boolean);
}

function layOutTable(game: Game, words: ServerWords, reader: number | null): Line[] {
  const { players, turn, round, status, winner } = game;
  const nameOf = (seat: number): string => bidiIsolate(unbrokenName(players[seat]?.name ?? ""));
  const cells = (texts: unknown[]): Line => ({
    text: texts.map((text) => String(text).padStart(CELL)).join(""),
    isRow: true,
  });
  const seats = players.flatMap(({ seat, name, row, rowsLeft, status, reservedFor }): Line[] => {
    if (name === null)
      return status === "open" ? [{ text: `  ${reservedFor ? words.reservedSeat : words.openSeat}` }] : [];
    const standing = status === "resigned" ? words.resigned : rowsLeft > 0 && words.rowsToGo({ count: rowsLeft });
    const who = seat === reader ? words.text.ownSeat({ name: nameOf(seat) }) : nameOf(seat);
    const plate = `${turn?.seat === seat ? ">" : "*"} ${standing ? words.text.standing({ name: who, standing }) : who}`;
    return [...wrap(plate), ...(row.length > 0 ? [cells(row.map((card) => (card ? cardText(card) : "·")))] : [])];
  });
  if (round === 0) return [{ text: status === "waiting" ? words.waitingForPlayers : words.events.cancelled }, ...seats];

  const slots = Array.from({ length: Math.max(...players.map(({ row }) => row.length)) }, (_, index) => index + 1);
  const discard = game.topDiscard ? cardText(game.topDiscard) : words.empty;
  let state = winner === null ? words.events.cancelled : words.events.wins({ name: nameOf(winner) });
  if (turn) state = words.events.turn({ name: nameOf(turn.seat) });
  return [
    { text: words.round({ round }) },
    cells(slots),
    ...seats,
    ...wrap(words.text.piles({ stock: game.stockCount, card: discard })),
    ...(turn?.hand ? [{ text: words.text.hand({ card: cardText(turn.hand) }) }] : []),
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

function unbrokenName(name: string): string {
  return [...plainName(name)].map((character) => character + JOINER).join("");
}

/** May overestimate, which is safe as nothing is aligned after a name. */
function widthOf(text: string): number {
  const shown = text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "");
  return [...shown].length + (shown.match(/[^ -\u10ff\u1e00-\u2027]/gu)?.length ?? 0);
}

/** Later lines are indented, so that no word of a name ever starts one. */
function wrap(text: string): Line[] {
  const lines: string[] = [];
  for (const piece of text.split(BREAK)) {
    const longer = `${lines.at(-1)}${piece}`;
    if (lines.length > 0 && widthOf(longer) <= COLUMNS) lines[lines.length - 1] = longer;
    else lines.push(lines.length > 0 ? `  ${piece.trimStart()}` : piece);
  }
  return lines.map((line) => ({ text: line.replaceAll(JOINER, "") }));
}
