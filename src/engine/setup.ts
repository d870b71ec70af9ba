import { LIMITS } from "../contract/limits.js";
import type { Card, FieldError, HouseRules, NewGame, NewPlayer, Rules, Sandbox, Timer } from "../contract/types.js";
import { COURT_RANKS } from "../contract/vocabulary.js";
import { copiesOf } from "./cards.js";

/** A game's settings with every default filled in. */
export interface Setup {
  seats: number;
  rules: Rules;
  timer: Timer | null;
  lobby: string | null;
  sandbox: Sandbox | null;
}

/** With fewer decks a round could get stuck: each rank needs more copies than there are seats. */
function fewestDecks(seats: number): number {
  return Math.floor(seats / 4) + 1;
}

/** `seed` stands in for a sandbox seed that was left out. */
export function resolveSetup({ players = [], seats, rules = {}, timer, lobby, sandbox }: NewGame, seed: string): Setup {
  const seatCount = seats ?? Math.max(players.length, LIMITS.minSeats);
  return {
    seats: seatCount,
    rules: resolveRules(rules, seatCount),
    timer: timer ? { seconds: timer.seconds, onTimeout: timer.onTimeout ?? "auto" } : null,
    lobby: lobby ?? null,
    sandbox: sandbox ? { seed: sandbox.seed ?? seed, deals: sandbox.deals ?? [] } : null,
  };
}

function resolveRules(given: HouseRules, seats: number): Rules {
  const rowSize = given.rowSize ?? LIMITS.rowSize;
  const wild = given.wild ?? ["K"];
  return {
    rowSize,
    rowsToWin: given.rowsToWin ?? rowSize,
    decks: given.decks ?? fewestDecks(seats),
    wild: COURT_RANKS.filter((rank) => wild.includes(rank)),
    jokers: given.jokers ?? false,
    moveWilds: given.moveWilds ?? true,
    finalTurn: given.finalTurn ?? true,
    openDiscard: given.openDiscard ?? false,
  };
}

/** What keeps a setup from being played. The ranges are checked here too, as an export comes from anywhere. */
export function setupErrors({ seats, rules, lobby, sandbox }: Setup, players: readonly NewPlayer[]): FieldError[] {
  const ranges: [pointer: string, value: number, min: number, max: number, reason: string][] = [
    ["/seats", seats, Math.max(LIMITS.minSeats, players.length), LIMITS.maxSeats, "each player needs a seat"],
    ["/rules/rowSize", rules.rowSize, 1, LIMITS.rowSize, "a row runs from ace to ten at most"],
    ["/rules/rowsToWin", rules.rowsToWin, 1, rules.rowSize, "each row is one card shorter than the last"],
    ["/rules/decks", rules.decks, fewestDecks(seats), LIMITS.decks, `${seats} seats need that many`],
  ];
  const errors: FieldError[] = ranges
    .filter(([, value, min, max]) => !(Number.isInteger(value) && value >= min && value <= max))
    .map(([pointer, , min, max, reason]) => ({ pointer, detail: `Use ${min} to ${max}: ${reason}.` }));
  if (errors.length > 0 || !sandbox) return errors;

  if (lobby !== null) return [{ pointer: "/lobby", detail: "A sandbox game cannot be listed. Leave out one of them." }];
  return stackingErrors(sandbox, rules);
}

function stackingErrors({ deals }: Sandbox, rules: Rules): FieldError[] {
  for (const [round, stacked] of deals.entries()) {
    const used = new Map<Card, number>();
    for (const [index, card] of stacked.entries()) {
      const count = (used.get(card) ?? 0) + 1;
      if (count > copiesOf(card, rules)) {
        const detail = `The pack has no ${card} left for this round. Remove it, or change \`decks\` or \`jokers\`.`;
        return [{ pointer: `/sandbox/deals/${round}/${index}`, detail }];
      }
      used.set(card, count);
    }
  }
  return [];
}
