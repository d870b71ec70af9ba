import { html, nothing, type TemplateResult } from "lit/html.js";
import { TrashError } from "../../client/error.js";
import { PlayerClient } from "../../client/player-client.js";
import type { UserTokenSource } from "../../client/user-token.js";
import { isOver } from "../../engine/table.js";
import type { Words } from "../../words/words.js";
import type { ElementConfig } from "../element/config.js";
import type { PageKeys } from "../element/page-key.js";
import { rivalNames } from "../game/names.js";
import { type AnyClient, NewGames } from "../game/new-games.js";
import type { Frame } from "../game/playback.js";
import { ServerStatus } from "../game/server-status.js";
import { Session } from "../game/session.js";
import { GameSetup } from "../game/setup.js";
import type { App, Dialog, Notifications, Route, Screen, ScreenModule, View } from "../screens/screen.js";
import { guestTokens, type Offer, offerKey } from "../storage/guest.js";
import { SavedSeats, type SeatCredentials } from "../storage/seats.js";
import { readItem } from "../storage/store.js";
import { Announcer } from "./announcer.js";
import type { BackButton } from "./back-button.js";
import { isNetworkFailure, seatNotice } from "./notices.js";
import { SCREENS, type ScreenName, screenFor } from "./screens.js";

/** An action that takes longer is taken to be offline. */
const SLOW_ACTION_MS = 4000;
const FAILURE_SHOWN_MS = 10_000;

const refusals = (): Promise<typeof import("./refusals.js")> => import("./refusals.js");
const seatNoticeText = (): Promise<typeof import("./seat-notice-text.js")> => import("./seat-notice-text.js");
const push = (): Promise<typeof import("../push/notifications.js")> => import("../push/notifications.js");

/** Where the visitor is: the route, its screen, the open dialog and the action under way. */
export class AppController implements App {
  readonly trash: AnyClient;
  readonly userToken: UserTokenSource | undefined;
  readonly server: ServerStatus;
  readonly seats: SavedSeats;
  readonly setup = new GameSetup();
  readonly newGames: NewGames;
  readonly announcer: Announcer;
  /** What the page's author has got wrong. */
  readonly mistakes: Set<string>;
  route: Route = { to: "start" };
  session: Session | null = null;
  screenName: ScreenName = "loading";
  screen: Screen | null = null;
  dialog: Dialog | null = null;
  notifications?: Notifications;
  /** The dialog that was open before the app was reloaded. It opens again with its screen. */
  reopenDialog: Dialog | null = null;
  /** When the action under way began. */
  busySince: number | null = null;
  /** The last action's failure. It shows while the visitor's situation stays as it was. */
  #failure: { error: unknown; situation: string; until: number } | null = null;
  #running = Promise.resolve();
  #backButton: BackButton | undefined;
  readonly #closing = new AbortController();

  constructor(
    readonly view: View,
    readonly config: ElementConfig,
    pageKeys: PageKeys,
    route?: Route,
  ) {
    const { api, app, user, code, history, mistakes } = config;
    const { signal } = this.#closing;
    this.userToken = user ? () => view.userToken.fresh(user) : app === null ? undefined : guestTokens(api, app);
    // A visitor is waiting, so a failure is told soon.
    this.trash = new PlayerClient(api, { userToken: this.userToken, retries: 2, timeoutMs: 10_000 });
    this.server = new ServerStatus(api, () => view.update(), signal);
    this.seats = new SavedSeats(config, pageKeys);
    this.newGames = new NewGames(this.trash, app !== null, this.seats.key);
    this.announcer = new Announcer(view);
    this.mistakes = new Set(mistakes);
    // Without it the game still works, so a failure to load it is left alone.
    if (history)
      import("./back-button.js").then(
        ({ followHistory }) => {
          this.#backButton = followHistory(this, signal);
        },
        () => {},
      );

    const credentials = this.seats.initial();
    let first: Route = credentials ? { to: "game", credentials } : { to: "start" };
    // Where the page names the game too, the screen for its code finds out whether a stored seat still holds.
    if (code && !config.token && (config.gameId || !credentials)) first = { to: "joinCode", code };
    this.go(route ?? (user && readItem<Offer>(offerKey(api)) === "due" ? { to: "guestGames", next: first } : first));
    void this.server.check();
    const pending = this.newGames.resume();
    if (pending) this.enter(() => pending);
  }

  get words(): Words {
    return this.view.words;
  }

  get toStart(): (() => void) | null {
    return this.session && this.seats.isPageGameOrRematch(this.session.credentials)
      ? null
      : () => this.go({ to: "start" });
  }

  get notice(): TemplateResult {
    return html`<div class="alert" part="alert" role="alert">${this.#noticeText || nothing}</div>`;
  }

  /** If so, a new user token restarts the app. */
  get hasFailed(): boolean {
    return Boolean(this.session?.failure ?? this.screen?.failure);
  }

  go(route: Route): void {
    const credentials = route.to === "game" ? route.credentials : null;
    if (!("next" in route)) this.seats.setCurrent(credentials);
    if (!credentials && this.session?.credentials.searchedAt) this.seats.endSearch();
    if (this.#closing.signal.aborted) return;
    this.#closeScreen();
    this.session?.close();
    this.route = route;
    this.session = credentials && this.#openSession(credentials);
    this.#backButton?.sync();
    this.view.update();
  }

  showDialog(dialog: Dialog | null): void {
    this.dialog = dialog;
    this.view.update();
  }

  run(action: () => unknown): Promise<void> {
    if (this.busySince === null) this.#running = this.#runNow(action);
    return this.#running;
  }

  async runNext(action: () => unknown): Promise<void> {
    while (this.busySince !== null) await this.#running;
    await this.run(action);
  }

  async #runNow(action: () => unknown): Promise<void> {
    [this.busySince, this.#failure] = [Date.now(), null];
    this.view.update();
    try {
      await action();
    } catch (error) {
      this.#failure = { error, situation: this.#situation, until: Date.now() + FAILURE_SHOWN_MS };
      if (isNetworkFailure(error)) void this.server.check();
    }
    this.busySince = null;
    this.view.update();
  }

  enter(action: () => SeatCredentials | Promise<SeatCredentials>): void {
    void this.run(async () => {
      const credentials = await action();
      this.seats.addUnfinished(credentials);
      this.go({ to: "game", credentials });
    });
  }

  describe(error: unknown): string {
    const { words, session } = this;
    if (!(error instanceof TrashError) || error.code === "internal_error") return words.failed;
    if (error.code === "network_error" || error.code === "unavailable") return words.requestFailed;
    const module = this.view.load(refusals);
    const userToken = session?.credentials.token ? null : this.#userToken;
    const mistake = module?.userTokenMistake(error, userToken);
    if (mistake) this.#addMistake(mistake);
    return module?.describeRefusal(error, userToken, session, words) ?? "";
  }

  speak(text: string): void {
    this.announcer.speak(text);
  }

  narrate(frame: Frame): void {
    this.announcer.narrate(frame, this.session as Session);
  }

  /** The tab is visible again, or the network is back. */
  wake(): void {
    void this.server.check();
    this.session?.catchUp();
  }

  /** Opens the screen that the state calls for, once its chunk has loaded. Call it before each render. */
  syncScreen(): void {
    // First, as a tap on a notification changes the route.
    if (this.view.element.pushWorker || this.notifications)
      this.notifications = this.view.load(push)?.syncNotifications(this, this.#closing.signal);
    const name = screenFor(this.route, this.session, this);
    if (name !== this.screenName) this.#closeScreen();
    this.screenName = name;
    const source: ScreenModule | (() => Promise<ScreenModule>) = SCREENS[name];
    const module = typeof source === "function" ? this.view.load(source) : source;
    this.screen ??= module?.open(this, this.session as Session) ?? null;
    if (this.reopenDialog && name !== "loading") [this.dialog, this.reopenDialog] = [this.reopenDialog, null];
    // The result's chunk loads while the last moves are still being shown.
    if (this.session?.latest && isOver(this.session.latest)) this.view.load(SCREENS.result);
  }

  close(): void {
    this.#closing.abort();
    this.screen?.close?.();
    this.session?.close();
  }

  get #userToken(): string | null {
    return this.config.user && (this.view.userToken.value ?? null);
  }

  get #situation(): string {
    return `${this.screenName} ${this.session?.credentials.gameId} ${this.session?.latest?.version}`;
  }

  get #noticeText(): string {
    const { session, busySince, words } = this;
    const failure = this.#failure;
    const isSlow = busySince !== null && Date.now() - busySince > SLOW_ACTION_MS;
    const isDisconnected = session?.connection === "offline" && !session.failure;
    if (isSlow || isDisconnected || this.server.reachable === false) return words.serverOffline;
    if (failure?.situation === this.#situation && Date.now() < failure.until) return this.describe(failure.error);
    const notice = seatNotice(session);
    return (notice && this.view.load(seatNoticeText)?.describeSeatNotice(notice, words)) ?? "";
  }

  #closeScreen(): void {
    this.screen?.close?.();
    [this.screen, this.dialog] = [null, null];
  }

  #addMistake(mistake: string): void {
    if (this.mistakes.has(mistake)) return;
    this.mistakes.add(mistake);
    this.view.update();
  }

  #openSession(credentials: SeatCredentials): Session {
    const { trash, server, view, announcer } = this;
    const session: Session = new Session(credentials, {
      trash,
      server,
      pace: () => view.pace(),
      update: () => view.update(),
      reopen: (next) => this.#reopen(next),
      onFailure: (error) => this.#onGameFailure(credentials, error),
      onFrame: (frame) => {
        this.#saveProgress(session, frame);
        announcer.announce(frame, session);
        this.screen?.onFrame?.();
      },
      onChat: (message) => {
        if (session.chat.recent(server.now).includes(message)) announcer.chat(message);
        view.update();
      },
    });
    return session;
  }

  #reopen(credentials: SeatCredentials): void {
    if (credentials.unseated) this.seats.removeUnfinished(credentials.gameId);
    const { session, dialog } = this;
    this.go({ to: "game", credentials });
    if (!this.session || credentials !== session?.credentials) return;
    // Only a name has changed.
    this.reopenDialog = dialog;
    this.session.chat.draft = session.chat.draft;
  }

  #saveProgress({ credentials, seat, youSeat }: Session, { table, stepped, event }: Frame): void {
    if (stepped && event.type.startsWith("card.")) return;
    const rivals = rivalNames(table.players, youSeat);
    const isOut =
      isOver(table) ||
      (!credentials.tokens && !credentials.sharedScreen && table.players[seat ?? -1]?.status !== "active");
    if (isOut) this.seats.removeUnfinished(credentials.gameId);
    else this.seats.addUnfinished(credentials, { rivals, round: table.round });
  }

  /** A dead token that we stored is dropped. One that the page gave is reported, unless we have a later one. */
  #onGameFailure({ gameId, token, searchedAt, winners, unseated }: SeatCredentials, error: unknown): void {
    const code = error instanceof TrashError && error.code;
    if (code === "game_not_found") this.seats.removeUnfinished(gameId);
    if (code !== "token_invalid" || !token) return;
    const { storedToken } = this.seats;
    if (token !== this.config.token || unseated)
      this.#reopen({ gameId, searchedAt, winners, unseated: unseated ?? "out" });
    else if (storedToken && storedToken !== token) this.#reopen({ gameId, winners, token: storedToken });
  }
}
