import { TrashError, type TrashErrorCode } from "../client/error.js";
import type { Connection } from "../client/follow.js";
import type { GameClient } from "../client/game-client.js";
import type { TrashClient } from "../client/trash-client.js";
import type { Change, LegalMove } from "../contract/types.js";
import { isOver } from "../engine/table.js";
import { type Verdict, verifyGame } from "../engine/verify.js";
import type { Ticket } from "./memory.js";
import { type Frame, Playback } from "./playback.js";

export interface SessionHost {
  pace(): number;
  onFrame(frame: Frame): void;
  onChange(): void;
}

export function codeOf(error: unknown): TrashErrorCode {
  return error instanceof TrashError ? error.code : "internal_error";
}

/** One game as one visitor has it open. */
export class Session {
  readonly playback: Playback;
  readonly player: GameClient;
  /** Null unless this visitor created the game. */
  readonly host: GameClient | null;
  connection: Connection | null = null;
  online: number[] = [];
  /** Why the game cannot be followed at all. */
  failure: TrashErrorCode | null = null;
  /** The moment of an ended game that its replay is at. */
  replay: Frame | null = null;
  /** How far this device's clock is ahead of the server's, as far as live events show. */
  private clockLead: number | null = null;
  private checked: Verdict | null = null;
  private readonly closing = new AbortController();

  constructor(
    trash: TrashClient,
    readonly ticket: Ticket,
    private readonly view: SessionHost,
  ) {
    this.player = trash.game(ticket.gameId, ticket.token);
    this.host = ticket.hostToken ? trash.game(ticket.gameId, ticket.hostToken) : null;
    this.playback = new Playback(view.pace, view.onFrame);
    void this.follow();
  }

  get seat(): number | null {
    return this.player.seat;
  }

  /** What the table shows. */
  get frame(): Frame | null {
    return this.replay ?? this.playback.frame;
  }

  get serverTime(): number {
    return Date.now() - (this.clockLead ?? 0);
  }

  /** Whether the deal was fair. Only for a game that has ended. */
  get verdict(): Verdict {
    this.checked ??= verifyGame({ format: 1, events: this.playback.log });
    return this.checked;
  }

  async play(move: LegalMove): Promise<void> {
    this.playback.endHold();
    await this.take(this.player.playMove({ ...move, expectedVersion: this.playback.log.length }));
  }

  async take(change: Promise<Change>): Promise<void> {
    this.playback.add((await change).events);
  }

  rewind(version: number): void {
    const from = this.replay?.table.version;
    const frame = this.playback.frameAt(version, from === version - 1);
    this.replay = isOver(frame.table) ? null : frame;
    this.view.onChange();
  }

  close(): void {
    this.closing.abort();
    this.playback.stop();
  }

  private async follow(): Promise<void> {
    const { signal } = this.closing;
    const updates = this.player.follow({
      signal,
      untilRematch: true,
      onPresence: (online) => this.change({ online }),
      onConnection: (connection) => this.change({ connection }),
    });
    try {
      for await (const { game, events } of updates) {
        const lead = Date.now() - Date.parse(game.updatedAt);
        if (this.playback.frame) this.clockLead = Math.min(this.clockLead ?? lead, lead);
        this.playback.add(events);
      }
    } catch (error) {
      if (!signal.aborted) this.change({ failure: codeOf(error) });
    }
  }

  private change(fields: Partial<Pick<Session, "online" | "connection" | "failure">>): void {
    Object.assign(this, fields);
    this.view.onChange();
  }
}
