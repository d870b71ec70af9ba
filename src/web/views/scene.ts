import type { LegalMove, NewChatMessage } from "../../contract/types.js";
import type { Words } from "../../words/en.js";
import type { Choices } from "../openings.js";
import type { Placement } from "../placement.js";
import type { Frame } from "../playback.js";
import type { Preferences } from "../preferences.js";
import type { Session } from "../session.js";
import type { Ticket } from "../tickets.js";

export type Opening = "bot" | "invite" | "match";

/** What a visitor can ask the element to do. */
export interface Actions {
  /** A signed-in user gives no name. */
  open(how: Opening, name: string | undefined, choices: Choices): void;
  /** Shows this many fields for the names of people who share the device, or with 0 the start screen. */
  gather(people: number): void;
  playTogether(names: string[], choices: Choices): void;
  join(name: string | undefined): void;
  resume(ticket: Ticket): void;
  accept(gameId: string): void;
  decline(gameId: string): void;
  addBot(): void;
  start(): void;
  remove(seat: number): void;
  leave(): void;
  playBotInstead(): void;
  play(move: LegalMove): void;
  prefer(change: Partial<Preferences>): void;
  comeBack(): void;
  say(message: NewChatMessage): void;
  toggleMute(): void;
  /** Asks for it, accepts it or goes to it. */
  rematch(): void;
  backToResult(): void;
  watch(): void;
  /** Null where the page, not the visitor, chooses the game. */
  backToStart: (() => void) | null;
}

/** Everything that the view of a game is drawn from. */
export interface Scene {
  words: Words;
  actions: Actions;
  placement: Placement;
  session: Session;
  frame: Frame;
  /** What this visitor may play now. */
  moves: LegalMove[];
  /** For a tap on a place where the move is not legal. */
  explain(tried: LegalMove, spot: Element): void;
}
