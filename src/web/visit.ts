import type { TrashErrorCode } from "../client/error.js";
import { TrashClient } from "../client/trash-client.js";
import { Deployment } from "./deployment.js";
import { guestTokens } from "./guest.js";
import { Home } from "./home.js";
import type { Ticket } from "./memory.js";
import { recall, remember } from "./memory.js";
import { Openings } from "./openings.js";
import type { Placement } from "./placement.js";
import type { Frame } from "./playback.js";
import type { AnyClient, SessionHost, Stay } from "./session.js";
import { codeOf, Session } from "./session.js";
import type { Actions } from "./views/scene.js";

/** An action that takes longer is said to be stuck. */
const PATIENCE_MS = 4000;

/** A visitor's way from the start screen through games and rematches, which survives a reload. */
export class Visit implements Stay {
  session: Session | null = null;
  home: Home | null = null;
  /** Why the last action failed. */
  notice: TrashErrorCode | null = null;
  busy = false;
  stuck = false;
  readonly actions: Actions;
  readonly trash: AnyClient;
  readonly deployment: Deployment;
  private readonly openings: Openings;
  private readonly person: string;
  private readonly memoryName: string;
  private closed = false;

  constructor(
    readonly placement: Placement,
    readonly view: SessionHost,
  ) {
    const { api, gameId, token, lobby, app, user, name } = placement;
    const userToken = user?.token ?? (app === null ? undefined : guestTokens(api, app));
    // A visitor is waiting, so a failure is told soon.
    this.trash = new TrashClient(api, { userToken, retries: 2, timeoutMs: 10_000 });
    this.deployment = new Deployment(api, view.onChange);
    this.person = app === null ? api : `${api} ${user?.id ?? app}`;
    this.memoryName = `${this.person} ${gameId ?? name}`;
    this.openings = new Openings(this.trash, app !== null, lobby, { place: this.memoryName, person: this.person });
    this.actions = this.makeActions();

    const kept = recall<Ticket>(this.memoryName);
    const ticket = kept?.gameId ? kept : gameId && { gameId };
    this.show(ticket ? { ...ticket, token: token ?? kept?.token } : null);
    const unfinished = this.openings.unfinished();
    if (unfinished) this.take(unfinished);
  }

  onConnected(): void {
    if (this.notice === "network_error" || this.notice === "unavailable") this.notice = null;
  }

  onRenamed(): void {
    this.show(this.session?.ticket ?? null);
  }

  onRematchStarted(): void {
    this.actions.rematch();
  }

  close(): void {
    this.closed = true;
    this.session?.close();
    this.home?.close();
  }

  private enter(ticket: Ticket | null): void {
    // A token that the page gave is the page's to keep.
    const kept = ticket && { ...ticket, token: ticket.token === this.placement.token ? undefined : ticket.token };
    remember(this.memoryName, kept);
    // So that an inviter who opens their own link on this origin finds their seat.
    if (kept?.hostToken) remember(`${this.person} ${kept.gameId}`, kept);
    if (!this.closed) this.show(ticket);
  }

  private show(ticket: Ticket | null): void {
    const { app } = this.placement;
    this.session?.close();
    this.home?.close();
    this.session = ticket && new Session(ticket, this);
    this.home = !ticket && app !== null ? new Home(this.trash, app, this.view.onChange) : null;
    if (!ticket) void this.deployment.ask();
  }

  /** One action at a time, so a double click does nothing twice. */
  private async attempt(work: (session: Session) => unknown): Promise<void> {
    if (this.busy) return;
    this.change({ busy: true, notice: null });
    const timer = setTimeout(() => this.change({ stuck: true }), PATIENCE_MS);
    try {
      await work(this.session as Session);
    } catch (error) {
      this.notice = codeOf(error);
    }
    clearTimeout(timer);
    this.change({ busy: false, stuck: false });
  }

  private take(opening: (session: Session) => Ticket | null | Promise<Ticket | null>): void {
    void this.attempt(async (session) => this.enter(await opening(session)));
  }

  private change(fields: Partial<Pick<Visit, "busy" | "stuck" | "notice">>): void {
    Object.assign(this, fields);
    this.view.onChange();
  }

  private makeActions(): Actions {
    const { trash, placement, openings } = this;
    const start = (): null => {
      if (this.session?.ticket.searchedAt) openings.endSearch();
      return null;
    };
    return {
      open: (how, name, choices) =>
        this.take(() => (how === "match" ? openings.search(name, choices) : openings.create(how, name, choices))),
      join: (name) => this.take(({ ticket }) => openings.join(ticket, name)),
      resume: (gameId) => this.take(() => ({ gameId })),
      accept: (gameId) => this.take(() => openings.join({ gameId }, undefined)),
      decline: (gameId) =>
        this.attempt(async (session) => {
          await trash.game(gameId, session?.ticket.token).declineSeat();
          this.home?.refresh();
          if (session?.ticket.gameId === gameId) this.enter(this.wayBack(session.ticket));
        }),
      addBot: () => this.attempt(({ host }) => host?.joinGame({ bot: "normal" })),
      start: () => this.attempt(({ host, player }) => (host ?? player).startGame()),
      remove: (seat) => this.attempt(({ host }) => host?.removePlayer(seat)),
      play: (move) => this.attempt((session) => session.play(move)),
      comeBack: () => this.attempt((session) => session.take(session.player.returnPlayer(session.seat as number))),
      say: (message) =>
        void this.session?.player.sendChat(message, { retries: 0 }).catch((error) => this.refuseChat(error)),
      toggleMute: () => {
        this.session?.chat.toggleMute();
        this.view.onChange();
      },
      leave: () => this.attempt((session) => this.leave(session)),
      playBotInstead: () =>
        this.take(async (session) => {
          const { players, rules } = (session.playback.frame as Frame).table;
          const name = players[session.seat as number]?.name ?? undefined;
          if (!(await this.standUp(session))) return session.ticket;
          return openings.create("bot", name, { seats: players.length, rules, level: "normal", timer: undefined });
        }),
      rematch: () =>
        this.take(async ({ player, ticket, playback, seat }) => {
          const { rematchId, rematch } = (playback.frame as Frame).table;
          const isSettled = rematchId !== null && (rematch !== "agreed" || seat === null);
          const gameId = isSettled ? rematchId : (await player.rematchGame()).game.id;
          return { gameId, token: ticket.token, hostToken: ticket.hostToken, previous: ticket.gameId };
        }),
      backToResult: () => this.take(({ ticket }) => this.wayBack(ticket)),
      watch: () => this.take(({ ticket }) => ({ gameId: ticket.gameId })),
      backToStart: placement.gameId ? null : () => this.take(start),
    };
  }

  /** Sending too fast is no news to the one who does it. */
  private refuseChat(error: unknown): void {
    if (codeOf(error) !== "rate_limited")
      this.change({ notice: codeOf(error) === "invalid_request" ? "internal_error" : codeOf(error) });
  }

  private wayBack({ gameId, token, hostToken, previous }: Ticket): Ticket | null {
    if (previous) return { gameId: previous, token, hostToken };
    return this.placement.gameId ? { gameId } : null;
  }

  private async leave(session: Session): Promise<void> {
    session.leaving = true;
    if (session.playback.frame?.table.status !== "waiting")
      await session.take(session.player.removePlayer(session.seat as number));
    else if (await this.standUp(session)) this.enter(this.wayBack(session.ticket));
  }

  /** False if the game started just before. */
  private async standUp(session: Session): Promise<boolean> {
    const { player, host, seat, ticket } = session;
    if ((await player.getGame()).status === "playing") return false;
    session.leaving = true;
    // Without its host an invited game could wait for ever.
    await (host && !ticket.previous ? host.cancelGame() : player.removePlayer(seat as number));
    if (ticket.searchedAt) this.openings.endSearch();
    return true;
  }
}
