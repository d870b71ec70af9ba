import type { EventOf, EventType, Game, Summary } from "../contract/types.js";

/** An event with every field that today's engine reads. Those with no default are null. */
export type Current<Type extends EventType> = {
  [Field in keyof EventOf<Type>]-?: Field extends "app" | "rematchOf" | "userId" | "erased" | "unasked" | "awayAfter"
    ? Exclude<EventOf<Type>[Field], undefined> | null
    : Exclude<EventOf<Type>[Field], undefined>;
};

/**
 * The one place that knows what older logs lack. Stored events and exports are never migrated, so a field that is
 * added to an event is optional there, and gets the value here that gives the old behaviour.
 */
export const upcast = {
  created: (event: EventOf<"game.created">): Current<"game.created"> => ({
    app: null,
    rematchOf: null,
    reservations: [],
    // Not from LIMITS: an old log keeps its seven days, and a browser's first game does not load the limits.
    inviteExpiresIn: 7 * 86_400,
    closedSeats: [],
    firstSeat: 0,
    rematch: "instant",
    awayAfter: null,
    chat: "off",
    visibility: "link",
    ...event,
  }),
  joined: (event: EventOf<"player.joined">): Current<"player.joined"> => ({
    userId: null,
    erased: null,
    unasked: null,
    ...event,
  }),
};

/** The same for what other objects keep of a game. It is apart, so that a browser does not load it. */
export const upcastStored = {
  /** A document that an earlier release stored in a lobby's listing. */
  document: (game: Game): Game => ({
    ...game,
    app: game.app ?? null,
    rematchOf: game.rematchOf ?? null,
    rematch: game.rematch ?? "instant",
    awayAfter: game.awayAfter ?? null,
    chat: game.chat ?? "off",
    visibility: game.visibility ?? "link",
    players: game.players.map((player) => ({
      ...player,
      userId: player.userId ?? null,
      away: player.away ?? false,
      reservedFor: player.reservedFor ?? null,
    })),
  }),
  /** A summary that an earlier release stored in a list. */
  summary: (summary: Summary): Summary => ({
    ...summary,
    visibility: summary.visibility ?? "link",
    players: summary.players.map((player) => ({ ...player, reservedFor: player.reservedFor ?? null })),
  }),
};
