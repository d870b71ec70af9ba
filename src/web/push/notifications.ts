// The chunk that an element with `push-worker` loads.

import type { Table } from "../../engine/table.js";
import { textOf } from "../element/config.js";
import type { Session } from "../game/session.js";
import type { App, Notifications } from "../screens/screen.js";
import { readChoice, writeChoice } from "../storage/push.js";
import { button } from "../views/controls.js";
import { isOnline } from "../views/player.js";
import { canPush, closeNotifications } from "./browser-push.js";
import { takeTappedGame } from "./game-url.js";
import { Subscription } from "./subscription.js";
import type { TabQuestion } from "./tab-question.js";

/** With less time for a turn, players stay at the table. */
const SLOW_TURN_SECONDS = 600;

const byApp = new WeakMap<App, { path: string | null; notifications?: PushNotifications }>();

/** Undefined where there can be none. Call it before each render. `signal` aborts when the app closes. */
export function syncNotifications(app: App, signal: AbortSignal): Notifications | undefined {
  const path = textOf(app.view.element.pushWorker);
  if (byApp.get(app)?.path !== path) {
    const worker = path !== null && canPush() && workerAt(path);
    byApp.set(app, { path, notifications: worker ? new PushNotifications(app, worker, signal) : undefined });
  }
  const notifications = byApp.get(app)?.notifications;
  notifications?.sync();
  return notifications;
}

function workerAt(path: string): URL | null {
  // A link's address never throws, as `new URL` can.
  const { origin, href } = Object.assign(document.createElement("a"), { href: path });
  if (origin === location.origin) return new URL(href);
  console.error(`<trash-game>: push-worker="${path}" must be a script on this page's own origin.`);
  return null;
}

/** One visitor's notifications: the offer, the switch, and what follows a tap on one. */
class PushNotifications implements Notifications {
  /** What the visitor has just asked for, until that is done or has failed. */
  #requested: { isOn: boolean } | null = null;
  #hasFailed = false;
  #reconciled = "";
  #reconciling = 0;
  #seenGameId: string | undefined;
  readonly #subscription: Subscription;

  constructor(
    private readonly app: App,
    worker: URL,
    private readonly signal: AbortSignal,
  ) {
    this.#subscription = new Subscription(app, worker);
    navigator.serviceWorker.addEventListener("message", (event) => this.#answerWorker(event), { signal });
    // Nothing renders while a tab is hidden, unless its game moves.
    document.addEventListener("visibilitychange", () => this.#clearSeenGame(), { signal });
  }

  get isAvailable(): boolean {
    return this.app.config.app !== null && Boolean(this.app.server.pushKey);
  }

  get isOn(): boolean {
    return this.#requested?.isOn ?? this.#subscription.isActive;
  }

  get isBusy(): boolean {
    return this.#requested !== null;
  }

  get problem(): string {
    const { blocked, failed } = this.app.words.notifications;
    if (Notification.permission === "denied") return blocked;
    return this.#hasFailed ? failed : "";
  }

  offer(session: Session): unknown {
    const { app } = this;
    const choice = readChoice(app.seats.owner);
    const isUndecided = choice === null || (choice.isOn && !this.isOn && this.#reconciling === 0);
    const isDue = this.isAvailable && isUndecided && Notification.permission !== "denied" && facesLongWait(session);
    return button(app.words.notifications.offer, isDue && (() => app.showDialog({ name: "notifications" })));
  }

  async set(isOn: boolean): Promise<void> {
    const { view, seats } = this.app;
    const request = { isOn };
    [this.#requested, this.#hasFailed] = [request, false];
    view.update();
    const before = readChoice(seats.owner);
    const isAllowed = !isOn || (await Notification.requestPermission()) === "granted";
    // Someone else may have signed in while the browser was asking.
    if (isAllowed && this.#requested === request && !this.signal.aborted) {
      writeChoice(seats.owner, { ...before, isOn });
      // Turning off has done its work once the browser has unsubscribed, whether the server hears of it or not.
      if (!(await this.#reconcile()) && isOn && this.#requested === request) {
        this.#hasFailed = true;
        writeChoice(seats.owner, before);
      }
    }
    if (this.#requested === request) this.#requested = null;
    view.update();
  }

  sync(): void {
    const { app } = this;
    // A page whose sign-in cannot be reached has not signed its user out.
    if (app.view.userToken.mistake) return;
    if (this.#reconciled !== this.#inputs) void this.#reconcile();
    // Someone who never had notifications here is not the one whom the tap was for.
    const tapped = app.route.to !== "guestGames" && readChoice(app.seats.owner) && takeTappedGame();
    if (tapped) app.go({ to: "game", credentials: { gameId: tapped } });
    this.#clearSeenGame();
  }

  /** Another recipient is no input, or two tabs with different users would take the subscription from each other for ever. */
  get #inputs(): string {
    return `${this.#subscription.isWanted} ${this.app.server.pushKey} ${this.app.view.language}`;
  }

  /** Returns whether it worked. */
  async #reconcile(): Promise<boolean> {
    this.#reconciled = this.#inputs;
    this.#reconciling++;
    try {
      await this.#subscription.reconcile();
      return true;
    } catch (error) {
      console.warn(`<trash-game>: Notifications could not be changed. ${error}`);
      return false;
    } finally {
      this.#reconciling--;
      this.app.view.update();
    }
  }

  #answerWorker({ data, ports }: MessageEvent<TabQuestion | null>): void {
    if (data?.type === "trash-has-game" && data.gameId === this.app.session?.credentials.gameId)
      ports[0]?.postMessage(true);
  }

  #clearSeenGame(): void {
    const gameId = document.hidden ? undefined : this.app.session?.credentials.gameId;
    if (gameId && gameId !== this.#seenGameId) closeNotifications(this.#subscription.scope, gameId).catch(() => {});
    this.#seenGameId = gameId;
  }
}

/** The visitor plays in a slow game, which waits for players to join or for a person who is not at the table. */
function facesLongWait(session: Session): boolean {
  const { status, awayAfter, timer, turn, players } = session.latest as Table;
  const isSlow = awayAfter === null && (timer === null || timer.seconds >= SLOW_TURN_SECONDS);
  if (!isSlow || players[session.seat ?? -1]?.status !== "active") return false;
  const onTurn = players[turn?.seat ?? -1];
  return onTurn ? onTurn.seat !== session.seat && isOnline(session, onTurn) === false : status === "waiting";
}
