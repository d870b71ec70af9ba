import type { ChatMessage, EventType } from "../../contract/types.js";
import { toGame } from "../../engine/document.js";
import { isOver } from "../../engine/table.js";
import { promptFor } from "../../words/advice.js";
import { bidiIsolate } from "../../words/format.js";
import { narrate } from "../../words/narrate.js";
import { withDistinctNames } from "../game/names.js";
import type { Frame } from "../game/playback.js";
import type { Session } from "../game/session.js";
import type { Sound } from "../game/sounds.js";
import type { View } from "../screens/screen.js";
import { preferences } from "../storage/preferences.js";
import { chatText } from "../views/player.js";

const LINES_KEPT = 8;

const SOUNDS: Partial<Record<EventType, Sound>> = {
  "card.drawn": "draw",
  "card.placed": "place",
  "card.discarded": "discard",
  "row.completed": "row",
};

/** Milliseconds on, off and on. */
const VIBRATIONS: Partial<Record<Sound, number[]>> = { yourTurn: [35], row: [25, 50, 25], win: [50, 60, 50, 60, 140] };

/** Tells what the table shows to those who do not look at it: a screen reader, the ear, the hand and the page. */
export class Announcer {
  /** A live region. Lines are appended, so that a screen reader reads only what is new. */
  readonly log = Object.assign(document.createElement("div"), { className: "unseen", role: "log" });
  /** The turn or the end that the page was last told of. */
  announced = "";

  constructor(private readonly view: View) {}

  speak(text: string): void {
    if (text) this.log.appendChild(document.createElement("p")).append(text);
    this.log.children[this.log.children.length - LINES_KEPT - 1]?.remove();
    this.view.update();
  }

  chat(message: ChatMessage): void {
    this.speak(`${bidiIsolate(message.name)}: ${chatText(message, this.view.words)}`);
  }

  narrate(frame: Frame, { youSeat }: Session): void {
    this.speak(narrate(frame.event, withDistinctNames(frame).table, this.view.words, youSeat));
    if (frame.stepped) this.#signal(SOUNDS[frame.event.type]);
  }

  announce(frame: Frame, session: Session): void {
    const { table } = frame;
    const { moves, credentials } = session;
    const { gameId } = credentials;
    this.narrate(frame, session);
    if (moves.length > 0) this.speak(promptFor(moves, table, this.view.words));

    const moment = `${gameId} ${isOver(table) ? "end" : table.turn?.seq}`;
    if (moment === this.announced || !(table.turn || isOver(table))) return;
    this.announced = moment;
    const [type, seat] = table.turn ? ["trash-turn", table.turn.seat] : ["trash-finished", table.winner];
    const mine = seat !== null && (seat === session.seat || credentials.tokens !== undefined);
    if (table.turn && mine) this.#signal("yourTurn");
    else if (!table.turn && frame.stepped) this.#signal(mine || session.seat === null ? "win" : "loss");
    const detail = { gameId, ...(table.turn ? { seat } : { winner: seat }), mine, game: toGame(gameId, table) };
    // A copy, so that a listener cannot change the table that is shown.
    const event = new CustomEvent(type, { detail: structuredClone(detail), bubbles: true, composed: true });
    this.view.element.dispatchEvent(event);
  }

  #signal(name: Sound | undefined): void {
    const { sound, vibration } = preferences();
    // Browsers allow neither before a first tap.
    if (!name || navigator.userActivation?.hasBeenActive === false) return;
    if (sound) import("../game/sounds.js").then(({ playSound }) => playSound(name)).catch(() => {});
    if (vibration && VIBRATIONS[name]) navigator.vibrate?.(VIBRATIONS[name]);
  }
}
