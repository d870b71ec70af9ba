import type { TrashErrorCode } from "../client/error.js";
import { TrashClient } from "../client/trash-client.js";
import { isOver } from "../engine/table.js";
import { Deployment } from "./deployment.js";
import { guestTokens } from "./guest.js";
import { Home } from "./home.js";
import { remember } from "./memory.js";
import { Openings } from "./openings.js";
import type { Placement } from "./placement.js";
import type { Frame } from "./playback.js";
import { prefer, preferences } from "./preferences.js";
import type { AnyClient, SessionHost, Stay } from "./session.js";
import { codeOf, Session } from "./session.js";
import type { Ticket, Unfinished } from "./tickets.js";
import { Tickets } from "./tickets.js";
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
  /** How many are giving their names, to play on this one device. */
  gathering = 0;
  readonly actions: Actions;
  readonly trash: AnyClient;
  readonly deployment: Deployment;
  private readonly openings: Openings;
  private readonly person: string;
  private readonly tickets: Tickets;
  private closed = false;

  constructor(
    readonly placement: Placement,
    readonly view: SessionHost,
  ) {
    const { api, gameId, token, lobby, app, user, name, shortName } = placement;
    const userToken = user?.token ?? (app === null ? undefined : guestTokens(api, app));
    // A visitor is waiting, so a failure is told soon.
    this.trash = new TrashClient(api, { userToken, retries: 2, timeoutMs: 10_000 });
    this.deployment = new Deployment(api, view.onChange);
    this.person = app === null ? api : `${api} ${user?.id ?? app}`;
    const place = `${this.person} ${gameId ?? name}`;
    this.tickets = new Tickets(place, `${this.person} ${gameId ?? shortName}`);
    this.openings = new Openings(this.trash, app !== null, lobby, { place, person: this.person });
    this.actions = this.makeActions();

    const kept = this.tickets.resume();
    const ticket = kept ?? (gameId && { gameId });
    this.show(ticket ? { ...ticket, token: token ?? kept?.token } : null);
    const unfinished = this.openings.unfinished();
    if (unfinished) this.take(unfinished);
  }

  /** An app lists its users' games itself. */
  get unfinished(): Unfinished[] {
    return this.listsGames ? this.tickets.unfinished : [];
  }

  private get listsGames(): boolean {
    return this.placement.app === null && this.placement.gameId === null;
  }

  onFrame(frame: Frame): void {
    const { ticket, seat, reader } = this.session as Session;
    const { table, stepped, event } = frame;
    if (this.listsGames && !(stepped && (event.type.startsWith("card.") || event.type === "turn.started"))) {
      const rivals = table.players.flatMap((player) =>
        player.name === null || player.seat === reader ? [] : player.name,
      );
      const isOut = isOver(table) || (!ticket.tokens && table.players[seat ?? -1]?.status !== "active");
      if (isOut) this.tickets.drop(ticket.gameId);
      else this.tickets.note({ ticket, rivals, round: table.round });
    }
    this.view.onFrame(frame);
  }

  onFailure(code: TrashErrorCode): void {
    if (code === "game_not_found" || code === "token_invalid") this.tickets.drop(this.session?.ticket.gameId ?? "");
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
    this.tickets.enter(kept);
    if (kept?.token && this.listsGames) this.tickets.note({ ticket: kept, rivals: [], round: 0 });
    this.gathering = 0;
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

  private change(fields: Partial<Pick<Visit, "busy" | "stuck" | "notice" | "gathering">>): void {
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
      gather: (gathering) => this.change({ gathering }),
      playTogether: (names, choices) => this.take(() => openings.gather(names, choices)),
      join: (name) => this.take(({ ticket }) => openings.join(ticket, name)),
      resume: (ticket) => this.take(() => ticket),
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
      prefer: (change) => {
        prefer(change);
        const [move, other] = this.session?.moves ?? [];
        if (move && !other && move.type !== "draw" && preferences().placeForMe) this.actions.play(move);
        this.view.onChange();
      },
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
      rematch: () => this.take((session) => this.rematch(session)),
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

  private async rematch({ player, ticket, playback, seat }: Session): Promise<Ticket> {
    const { token, hostToken, tokens, gameId: previous } = ticket;
    const { rematchId, rematch, winner } = (playback.frame as Frame).table;
    const isSettled = rematchId !== null && (rematch !== "agreed" || seat === null);
    const gameId = isSettled ? rematchId : (await player.rematchGame()).game.id;
    for (const other of tokens?.slice(1) ?? []) await this.trash.game(previous, other).rematchGame();
    return { gameId, token, hostToken, tokens, previous, winners: { ...ticket.winners, [previous]: winner } };
  }

  private wayBack({ gameId, token, hostToken, tokens, previous, winners }: Ticket): Ticket | null {
    if (previous) return { gameId: previous, token, hostToken, tokens, winners };
    return this.placement.gameId ? { gameId } : null;
  }

  private async leave(session: Session): Promise<void> {
    session.leaving = true;
    const acting = (session.ticket.tokens && session.host) || session.player;
    if (session.playback.frame?.table.status !== "waiting")
      await session.take(acting.removePlayer(session.seat as number));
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
    this.tickets.drop(ticket.gameId);
    return true;
  }
}
