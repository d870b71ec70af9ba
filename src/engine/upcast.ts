import type { EventOf, EventType } from "../contract/types.js";

/** An event with every field that today's engine reads. */
export type Current<Type extends EventType> = Required<EventOf<Type>>;

/**
 * The one place that knows what older logs lack. Stored events and exports are never rewritten, so a field that is
 * added to an event is optional there, and gets the value here that gives the old behaviour.
 */
export const upcast = {
  created: (event: EventOf<"game.created">): Current<"game.created"> => ({ ...event }),
  joined: (event: EventOf<"player.joined">): Current<"player.joined"> => ({ ...event }),
};
