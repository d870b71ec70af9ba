import type { TrashErrorCode } from "../client/error.js";
import { TrashClient } from "../client/trash-client.js";
import { randomHex } from "../platform/hashing.js";
import { recall, remember, type Ticket } from "./memory.js";
import { codeOf, Session, type SessionHost } from "./session.js";
import type { Actions } from "./views/scene.js";

/** Strangers walk away, so a match between them always has a timer. */
const MATCH_TIMER = { seconds: 60 };

/** What the page says of an element. */
export interface Placement {
  api: string;
  gameId: string | null;
  token: string | null;
  lobby: string | null;
  /** Tells this element from every other on the site. */
  name: string;
}

/** A visitor's way from the start screen through games and rematches, which survives a reload. */
export class Visit {
  session: Session | null = null;
  /** Why the last action failed. */
  notice: TrashErrorCode | null = null;
  busy = false;
  readonly actions: Actions;
  private readonly trash: TrashClient;
  private readonly memoryName: string;
  private closed = false;

  constructor(
    readonly placement: Placement,
    private readonly view: SessionHost,
  ) {
    const { api, gameId, token, name } = placement;
    // A visitor is waiting, so a failure is told soon.
    this.trash = new TrashClient(api, { retries: 2, timeoutMs: 10_000 });
    this.memoryName = `${api} ${gameId ?? name}`;
    this.actions = this.makeActions();
    const kept = recall<Ticket>(this.memoryName);
    const ticket = kept?.gameId ? kept : gameId && { gameId };
    if (ticket) this.session = new Session(this.trash, { ...ticket, token: token ?? kept?.token }, view);
  }

  close(): void {
    this.closed = true;
    this.session?.close();
  }

  private enter(ticket: Ticket | null): void {
    // A token that the page gave is the page's to keep.
    const token = ticket?.token === this.placement.token ? undefined : ticket?.token;
    remember(this.memoryName, ticket && { ...ticket, token });
    if (this.closed) return;
    this.session?.close();
    this.session = ticket && new Session(this.trash, ticket, this.view);
  }

  /** One action at a time, so a double click does nothing twice. */
  private async attempt(work: (session: Session) => unknown): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.notice = null;
    this.view.onChange();
    try {
      await work(this.session as Session);
    } catch (error) {
      this.notice = codeOf(error);
    }
    this.busy = false;
    this.view.onChange();
  }

  private makeActions(): Actions {
    const { trash, placement } = this;
    // A rate limit asks for a minute's wait, which is better said than sat out.
    const once = { retries: 0 };
    return {
      open: (how, name, { seats, rules, timer, level }) =>
        this.attempt(async () => {
          const me = { name, entropy: randomHex(16) };
          if (how === "match") {
            const request = { ...me, seats, rules, timer: timer ?? MATCH_TIMER };
            const { game, token } = await trash.findMatch(placement.lobby as string, request, once);
            return this.enter({ gameId: game.id, token });
          }
          const bots = how === "bot" ? Array(seats - 1).fill({ bot: level }) : [];
          const created = await trash.createGame({ players: [me, ...bots], seats, rules, timer }, once);
          this.enter({ gameId: created.game.id, token: created.seats[0]?.token, hostToken: created.hostToken });
        }),
      join: (name) =>
        this.attempt(async ({ player, ticket }) => {
          const { token } = await player.joinGame({ name, entropy: randomHex(16) });
          this.enter({ ...ticket, token: token as string });
        }),
      addBot: () => this.attempt(({ host }) => host?.joinGame({ bot: "normal" })),
      start: () => this.attempt(({ host }) => host?.startGame()),
      play: (move) => this.attempt((session) => session.play(move)),
      leave: () => this.attempt((session) => this.leave(session)),
      rematch: () =>
        this.attempt(async ({ player, ticket, playback }) => {
          const gameId = playback.frame?.table.rematchId ?? (await player.rematchGame()).game.id;
          this.enter({ ...ticket, gameId });
        }),
      watch: () => this.attempt(({ ticket }) => this.enter({ gameId: ticket.gameId })),
      backToStart: placement.gameId ? null : () => this.attempt(() => this.enter(null)),
    };
  }

  private async leave(session: Session): Promise<void> {
    const { player, host, seat, ticket } = session;
    if (session.playback.frame?.table.status !== "waiting") return session.take(player.removePlayer(seat as number));
    // Without its host an invited game could wait for ever.
    const { game } = await (host ? host.cancelGame() : player.removePlayer(seat as number));
    if (game.status === "playing") return;
    this.enter(this.placement.gameId ? { gameId: ticket.gameId } : null);
  }
}
