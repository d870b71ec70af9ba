import type { Game } from "trash-api/client";
import type { TrashMessages } from "./messages.js";

export type { TrashMessages, TrashPluralForms } from "./messages.js";

export type TrashTheme = "classic" | "ocean" | "wine" | "night" | "paper";

export type TrashTurnEvent = CustomEvent<{ gameId: string; seat: number; mine: boolean; game: Game }>;

/** `winner` is null after a cancellation. */
export type TrashFinishedEvent = CustomEvent<{ gameId: string; winner: number | null; mine: boolean; game: Game }>;

/** Gives the signed-in user's token, or null if nobody is signed in. It is called again whenever a fresh one is needed. */
export type TrashUserTokenFunction = () => string | null | undefined | Promise<string | null | undefined>;

/** `<trash-game>`. Each property has an attribute, such as `game-id` for `gameId`. */
export interface TrashGameElement extends HTMLElement {
  /** The API's address. Default: the page's own origin. */
  api: string | null;
  gameId: string | null;
  token: string | null;
  /** With `gameId`: watches a private game. */
  watchToken: string | null;
  /** A join code. */
  code: string | null;
  /** The shared screen of a room, which hosts and takes no seat. */
  view: "screen" | null;
  lobby: string | null;
  app: string | null;
  userToken: string | TrashUserTokenFunction | null;
  pace: string | number | null;
  theme: TrashTheme | null;
  /** The browser's Back button leads from a game to the start screen. */
  history: string | boolean | null;
  /** The path of a service worker on your site that imports `/push-worker.js`. With it, players are offered notifications. */
  pushWorker: string | null;
  /** Your own wording for the language in use, whole or in part. A text is read as JSON. */
  messages: TrashMessages | string | null;
  /** The address of your card faces, such as `/cards/{card}.svg`. `{card}` is a code such as `AS`, `10H` or `JOKER`. */
  cardArt: string | null;
}

/** What the tag takes in JSX, beside what any element does. `userToken` and the two handlers need React 19. */
export interface TrashGameProps {
  api?: string;
  "game-id"?: string;
  token?: string;
  "watch-token"?: string;
  code?: string;
  view?: "screen";
  lobby?: string;
  app?: string;
  "user-token"?: string;
  userToken?: string | TrashUserTokenFunction | null;
  pace?: string | number;
  theme?: TrashTheme;
  history?: boolean;
  "push-worker"?: string;
  /** An object needs React 19. Before that, give JSON. */
  messages?: TrashMessages | string;
  "card-art"?: string;
  "ontrash-turn"?: (event: TrashTurnEvent) => void;
  "ontrash-finished"?: (event: TrashFinishedEvent) => void;
  ref?: ((element: TrashGameElement | null) => void) | { current: TrashGameElement | null } | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "trash-game": TrashGameElement;
  }

  interface GlobalEventHandlersEventMap {
    "trash-turn": TrashTurnEvent;
    "trash-finished": TrashFinishedEvent;
  }
}

// Nothing is imported from React, so that a project without it compiles too.
declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "trash-game": Omit<IntrinsicElements[keyof IntrinsicElements & "div"], "ref"> & TrashGameProps;
    }
  }
}
