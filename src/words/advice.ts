import type { Card, LegalMove } from "../contract/types.js";
import { faceOf, isWild } from "../engine/cards.js";
import { slotsFor } from "../engine/legal-moves.js";
import type { Table } from "../engine/table.js";
import { playerAt } from "../engine/table.js";
import type { Words } from "./words.js";

/** What the player on turn should do now. */
export function promptFor(moves: LegalMove[], table: Table, words: Words): string {
  const [first] = moves;
  const { turn, rules } = table;
  if (!turn?.hand) return moves.length > 1 ? words.promptDrawOrTake : words.promptDraw;
  if (first?.type !== "place") return `${whyNoPlace(turn.hand, table, turn.seat, words)} ${words.promptDiscard}`;
  if (isWild(turn.hand, rules)) return words.promptWild;
  return (moves.length > 1 ? words.promptSwap : words.promptPlace)({ slot: first.slot });
}

/** Why a move that `seat` has tried is not legal. */
export function illegalTapReason(tried: LegalMove, table: Table, seat: number, words: Words): string {
  const { turn, rules, discards } = table;
  const { reasons } = words;
  if (turn?.seat !== seat) return reasons.notYourTurn;
  if (!turn.hand) {
    const top = tried.type === "draw" && discards.at(-1);
    return top ? `${whyNoPlace(top, table, seat, words)} ${reasons.cannotTake}` : reasons.drawFirst;
  }
  if (tried.type !== "place") return tried.type === "draw" ? reasons.handFirst : reasons.mustPlace;
  if (isWild(turn.hand, rules)) return reasons.wildNeedsRoom;
  const [slot] = slotsFor(turn.hand, playerAt(table, seat).row, rules);
  return slot ? reasons.belongs({ slot }) : `${whyNoPlace(turn.hand, table, seat, words)} ${words.promptDiscard}`;
}

function whyNoPlace(card: Card, table: Table, seat: number, { reasons, courtRanks }: Words): string {
  const { rank = "K", value = 0 } = faceOf(card) ?? {};
  if (rank === "J" || rank === "Q" || rank === "K") return reasons.trash({ ranks: courtRanks[rank] });
  return value > playerAt(table, seat).row.length ? reasons.beyond({ slot: value }) : reasons.filled({ slot: value });
}
