// What a screen is, and what it may ask of the app.

import type { UserTokenSource } from "../../client/user-token.js";
import type { Card, LegalMove } from "../../contract/types.js";
import type { Language } from "../../words/language.js";
import type { Words } from "../../words/words.js";
import type { ElementConfig } from "../element/config.js";
import type { TrashElement } from "../element/host.js";
import type { PageToken } from "../element/page-token.js";
import type { Animator } from "../game/animation.js";
import type { AnyClient, NewGames } from "../game/new-games.js";
import type { Frame } from "../game/playback.js";
import type { ServerStatus } from "../game/server-status.js";
import type { Session } from "../game/session.js";
import type { GameSetup } from "../game/setup.js";
import type { SavedSeats, SeatCredentials } from "../storage/seats.js";

/** Where the visitor has gone. In a game, the screen then follows from the game's state. */
export type Route =
  | { to: "start" | "invite" | "findOpponent" | "passAndPlay" | "blocked" | "sharedScreenSetup" }
  | { to: "houseRules"; forSharedScreen?: true }
  | { to: "joinCode"; code?: string }
  | { to: "guestGames"; next: Route }
  | { to: "game"; credentials: SeatCredentials };

/** What is open over the screen. */
export type Dialog =
  | { name: "menu" | "chat" | "scores" | "rules" | "notifications" }
  | { name: "player"; seat: number }
  | { name: "confirm"; question: string; yes: string; act(): unknown };

export interface Screen {
  render(): unknown;
  /** The frame that it shows, if that is not the session's. */
  frame?: Frame | null;
  /** A failure of its own, for as long as that lasts. */
  failure?: unknown;
  /** The session has shown a new frame. */
  onFrame?(): void;
  close?(): void;
}

/** Each screen's file exports this. A screen in a game is opened only when there is a session. */
export interface ScreenModule {
  open(app: App, session: Session): Screen;
}

/** The element's drawing, and its place in the page. */
export interface View {
  readonly words: Words;
  readonly language: Language;
  readonly animator: Animator;
  /** The table's size in pixels. */
  readonly size: { width: number; height: number };
  readonly element: TrashElement;
  readonly userToken: PageToken;
  pace(): number;
  /** The page's own picture for a card that is face up, if it has one. */
  cardPicture(card: Card): unknown;
  /** Renders again, soon. */
  update(): void;
  /** Gives a chunk if it has loaded. Otherwise it starts loading it, and renders again when that is done. */
  load<Module extends object>(chunk: () => Promise<Module>): Module | undefined;
  /** What to show in place of a chunk that has not loaded. */
  placeholder(): unknown;
}

/** The visitor's Web Push notifications. */
export interface Notifications {
  /** The visitor is a user or a guest, and the server sends notifications. */
  readonly isAvailable: boolean;
  readonly isOn: boolean;
  readonly isBusy: boolean;
  /** Why they are off, if that is not by choice. */
  readonly problem: string;
  /** The button that leads to the question, if this is a moment for it. */
  offer(session: Session): unknown;
  /** Call it from a tap, as only then may a page ask for permission. */
  set(isOn: boolean): Promise<void>;
}

export interface App {
  readonly view: View;
  readonly words: Words;
  readonly config: ElementConfig;
  readonly trash: AnyClient;
  /** The user's or the guest's, as `trash` has it. */
  readonly userToken: UserTokenSource | undefined;
  readonly server: ServerStatus;
  readonly seats: SavedSeats;
  readonly setup: GameSetup;
  readonly newGames: NewGames;
  readonly route: Route;
  readonly session: Session | null;
  readonly dialog: Dialog | null;
  /** Only with `push-worker`, in a browser that has Web Push. */
  readonly notifications?: Notifications;
  /** The line that says what is wrong. Each screen puts it where it covers nothing. */
  readonly notice: unknown;
  /** Null where the page, not the visitor, chooses the game. */
  readonly toStart: (() => void) | null;
  go(route: Route): void;
  showDialog(dialog: Dialog | null): void;
  /** Runs one action at a time, so that a double click does nothing twice. A failure becomes the notice. */
  run(action: () => unknown): Promise<void>;
  /** The same, but it waits for the action under way instead of being dropped. */
  runNext(action: () => unknown): Promise<void>;
  /** Runs an action that leads to a game, and opens that. */
  enter(action: () => SeatCredentials | Promise<SeatCredentials>): void;
  /** A failure in the visitor's words. */
  describe(error: unknown): string;
  /** For a screen reader. */
  speak(text: string): void;
  /** The same for a frame of a replay, with its sound. */
  narrate(frame: Frame): void;
}

/** Everything that the view of a game is drawn from. */
export interface Scene {
  app: App;
  words: Words;
  session: Session;
  frame: Frame;
  /** What this visitor may play now. */
  moves: LegalMove[];
}

export function sceneOf(app: App, session: Session, frame = session.frame as Frame): Scene {
  return { app, words: app.words, session, frame, moves: session.moves };
}
