import type { EventOf, EventType } from "../contract/types.js";

/** An event with every field that today's engine reads. An id that it lacks is null. */
export type Current<Type extends EventType> = {
  [Field in keyof EventOf<Type>]-?: Field extends "app" | "rematchOf" | "userId"
    ? string | null
    : Exclude<EventOf<Type>[Field], undefined>;
};

/**
 * The one place that knows what older logs lack. Stored events and exports are never rewritten, so a field that is
 * added to an event is optional there, and gets the value here that gives the old behaviour.
 */
export const upcast = {
  created: (event: EventOf<"game.created">): Current<"game.created"> => ({
    app: null,
    rematchOf: null,
    reservations: [],
    ...event,
  }),
  joined: (event: EventOf<"player.joined">): Current<"player.joined"> => ({ userId: null, ...event }),
};
