import { nothing } from "lit/html.js";
import type { Turns } from "../../../contract/types.js";
import type { Session } from "../../game/session.js";
import { button } from "../../views/controls.js";
import type { App } from "../screen.js";

const ASK_AGAIN_MS = 15_000;

interface Answer {
  turn: number | undefined;
  at: number;
  gameId?: string;
}

/** By session: when the user's other games were last asked for, and the first that waited. */
const answers = new WeakMap<Session, Answer>();

/** There is room for one button while a rival is on turn. A game that waits comes before the offer of notifications. */
export function slowTurnButton(app: App, session: Session): unknown {
  const next = nextGameButton(app, session);
  return next === nothing ? app.notifications?.offer(session) : next;
}

/** Leads a user who chooses their games here to another that waits for them, if there is one. */
export function nextGameButton(app: App, session: Session): unknown {
  if (app.config.app === null || !app.toStart) return nothing;
  const turn = session.latest?.turn?.seq;
  const last = answers.get(session);
  if (!last || last.turn !== turn || Date.now() - last.at > ASK_AGAIN_MS) {
    const answer: Answer = { ...last, turn, at: Date.now() };
    answers.set(session, answer);
    const note = ({ games }: Turns): void => {
      answer.gameId = games.find(({ id, status }) => status === "playing" && id !== session.credentials.gameId)?.id;
      app.view.update();
    };
    app.trash.listUserTurns().then(note, () => {});
  }
  const gameId = last?.gameId;
  return button(app.words.nextGame, gameId !== undefined && (() => app.enter(() => ({ gameId }))));
}
