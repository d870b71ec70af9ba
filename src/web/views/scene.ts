import type { LegalMove, NewGame } from "../../contract/types.js";
import type { Words } from "../../words/en.js";
import type { Frame } from "../playback.js";
import type { Session } from "../session.js";

export type Opening = "bot" | "invite" | "match";

/** What a visitor can ask the element to do. */
export interface Actions {
  open(how: Opening, name: string, settings: Required<Pick<NewGame, "seats" | "rules">> & Settings): void;
  join(name: string): void;
  addBot(): void;
  start(): void;
  leave(): void;
  play(move: LegalMove): void;
  rematch(): void;
  watch(): void;
  /** Null where the page, not the visitor, chooses the game. */
  backToStart: (() => void) | null;
}

interface Settings {
  level: "easy" | "normal";
  timer: NewGame["timer"];
}

/** Everything that the view of a game is drawn from. */
export interface Scene {
  words: Words;
  actions: Actions;
  session: Session;
  frame: Frame;
  /** What this visitor may play now. */
  moves: LegalMove[];
}
