import { LIMITS } from "../contract/limits.js";
import type {
  Card,
  EventOf,
  FieldError,
  Game,
  HouseRules,
  Invitee,
  NewGame,
  NewPlayer,
  NewTimer,
  Reservation,
  Rules,
  Sandbox,
  Timer,
} from "../contract/types.js";
import { COURT_RANKS } from "../contract/vocabulary.js";
import { copiesOf } from "./cards.js";

/** A game's settings. Those that later releases added are left out where they have their old meaning. */
export type Setup = Omit<EventOf<"game.created">, "seq" | "at" | "type" | "commitment">;

/** With fewer decks a round could get stuck: each rank needs more copies than there are seats. */
function fewestDecks(seats: number): number {
  return Math.floor(seats / 4) + 1;
}

/** `seed` stands in for a sandbox seed that was left out. */
export function resolveSetup(request: NewGame, seed: string, app?: string): Setup {
  const invite = inviteesOf(request);
  const { players = [], inviteExpiresIn, seats, firstSeat = 0, rules = {}, timer, lobby, sandbox } = request;
  const seatCount = seats ?? Math.max(players.length + invite.length, LIMITS.minSeats);
  const reservations = [...players.map(() => null), ...invite.map(({ userId, name = null }) => ({ userId, name }))];
  return {
    seats: seatCount,
    rules: resolveRules(rules, seatCount),
    timer: timer ? resolveTimer(timer) : null,
    lobby: lobby ?? null,
    sandbox: sandbox ? { seed: sandbox.seed ?? seed, deals: sandbox.deals ?? [] } : null,
    ...(app !== undefined && { app }),
    ...(firstSeat > 0 && { firstSeat }),
    ...(invite.length > 0 && { reservations, ...(inviteExpiresIn && { inviteExpiresIn }) }),
    ...socialOptionsOf({ ...request, rematch: request.rematch ?? (app === undefined ? "instant" : "agreed") }),
  };
}

export function inviteesOf({ invite = [] }: NewGame): Invitee[] {
  return invite.map((entry) => (typeof entry === "string" ? { userId: entry } : entry));
}

export type SocialOptions = Partial<Pick<Game, "rematch" | "awayAfter" | "chat" | "visibility">>;

/** Those that differ from a game of release 1.0. */
export function socialOptionsOf({
  rematch = "instant",
  awayAfter,
  chat = "off",
  visibility = "link",
}: SocialOptions): Pick<Setup, keyof SocialOptions> {
  return {
    ...(rematch !== "instant" && { rematch }),
    ...(awayAfter && { awayAfter }),
    ...(chat !== "off" && { chat }),
    ...(visibility !== "link" && { visibility }),
  };
}

function resolveTimer({ seconds, onTimeout = "auto", remindBefore }: NewTimer): Timer {
  return { seconds, onTimeout, ...(remindBefore && { remindBefore }) };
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
    // Left out by default, so that earlier clients and verifiers see exactly the game that they know.
    ...(given.starter === "winner" && { starter: given.starter }),
  };
}

/** What keeps a setup from being played. The ranges are checked here too, as an export comes from anywhere. */
export function setupErrors(setup: Setup, players: readonly NewPlayer[]): FieldError[] {
  const { seats, firstSeat = 0, rules, lobby, sandbox, reservations = [] } = setup;
  const ranges: [pointer: string, value: number, min: number, max: number, reason: string][] = [
    [
      "/seats",
      seats,
      Math.max(LIMITS.minSeats, players.length, reservations.length),
      LIMITS.maxSeats,
      "each player needs a seat",
    ],
    ["/rules/rowSize", rules.rowSize, 1, LIMITS.rowSize, "a row runs from ace to ten at most"],
    ["/rules/rowsToWin", rules.rowsToWin, 1, rules.rowSize, "each row is one card shorter than the last"],
    ["/rules/decks", rules.decks, fewestDecks(seats), LIMITS.decks, `${seats} seats need that many`],
  ];
  const errors: FieldError[] = ranges
    .filter(([, value, min, max]) => !(Number.isInteger(value) && value >= min && value <= max))
    .map(([pointer, , min, max, reason]) => ({ pointer, detail: `Use ${min} to ${max}: ${reason}.` }));
  if (firstSeat >= seats)
    errors.push({ pointer: "/firstSeat", detail: `Use 0 to ${seats - 1}: the game has no more seats.` });
  errors.push(...repeatedUsers(players, reservations));
  if (errors.length > 0 || !sandbox) return errors;

  if (lobby !== null) return [{ pointer: "/lobby", detail: "A sandbox game cannot be listed. Leave out one of them." }];
  return stackingErrors(sandbox, rules);
}

function repeatedUsers(players: readonly NewPlayer[], reservations: (Reservation | null)[]): FieldError[] {
  const ids = [...players, ...reservations.slice(players.length)].map((seat) => seat?.userId);
  return ids.flatMap((id, seat) => {
    if (!id || ids.indexOf(id) === seat) return [];
    const pointer = seat < players.length ? `/players/${seat}/userId` : `/invite/${seat - players.length}`;
    return [{ pointer, detail: "A user has one seat in a game. Name each only once." }];
  });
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
