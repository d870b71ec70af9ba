// The closed lists of the contract. No zod here, so the engine and the browser can import them.

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] as const;
export const SUITS = ["C", "D", "H", "S"] as const;
export const COURT_RANKS = ["J", "Q", "K"] as const;
export const BOTS = ["easy", "normal"] as const;

export type Rank = (typeof RANKS)[number];
export type Suit = (typeof SUITS)[number];
export type Card = `${Rank}${Suit}` | "JOKER";

/** One deck in the order that the shuffle starts from. */
export const DECK: readonly Card[] = /* @__PURE__ */ SUITS.flatMap((suit) =>
  RANKS.map((rank): Card => `${rank}${suit}`),
);

export const GAME_ID = /^[0-9a-f]{32}$/;
export const LOBBY_NAME = /^[a-z0-9-]{1,64}$/;

export const LANGUAGE_CODES = ["en", "cs", "es", "de", "fr", "pt", "ja", "ar"] as const;

export const REACTIONS = ["hello", "nice", "oops", "wow", "thanks", "good_game"] as const;

// The two limits that a first game in a browser needs, so that it does not load them all.
export const NAME_LENGTH = 40;
export const WAIT_SECONDS = 60;
