import type { Card, Rank, Rules, Suit } from "../contract/types.js";
import { DECK, RANKS } from "../contract/vocabulary.js";

export interface Face {
  rank: Rank;
  suit: Suit;
  /** 1 for an ace, up to 13 for a king. */
  value: number;
}

const FACES = new Map<Card, Face>(
  DECK.map((card) => {
    const rank = card.slice(0, -1) as Rank;
    return [card, { rank, suit: card.slice(-1) as Suit, value: RANKS.indexOf(rank) + 1 }];
  }),
);

/** A joker has no face. */
export function faceOf(card: Card): Face | undefined {
  return FACES.get(card);
}

export function isWild(card: Card, rules: Rules): boolean {
  const face = faceOf(card);
  return face === undefined || (rules.wild as Rank[]).includes(face.rank);
}

/** The whole pack, deck after deck, in the order that a deal's shuffle starts from. */
export function packFor(rules: Rules): Card[] {
  const pack: Card[] = [];
  for (let deck = 0; deck < rules.decks; deck++) {
    pack.push(...DECK);
    if (rules.jokers) pack.push("JOKER", "JOKER");
  }
  return pack;
}

export function packSize(rules: Rules): number {
  return rules.decks * (DECK.length + (rules.jokers ? 2 : 0));
}

export function copiesOf(card: Card, { decks, jokers }: Rules): number {
  if (card === "JOKER") return jokers ? 2 * decks : 0;
  return FACES.has(card) ? decks : 0;
}
