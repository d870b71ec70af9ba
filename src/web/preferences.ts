import { recall, remember } from "./memory.js";

export const SPEEDS = [1, 2, 4, 0.5];

/** How this browser's visitor likes to play, on every page of the site. */
export interface Preferences {
  placeForMe: boolean;
  speed: number;
  sound: boolean;
  /** The house rules last chosen, by the name of their field. */
  choices: Record<string, string>;
  /** Counts them, so that each seat begins in turn. */
  gamesOpened: number;
}

const USUAL: Preferences = { placeForMe: false, speed: 1, sound: false, choices: {}, gamesOpened: 0 };

export function preferences(): Preferences {
  return { ...USUAL, ...recall<Preferences>("preferences") };
}

export function prefer(change: Partial<Preferences>): void {
  remember("preferences", { ...preferences(), ...change });
}
