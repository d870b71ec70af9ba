import type { GameEvent } from "../../contract/types.js";
import type { Command } from "../../engine/commands.js";
import { isOverdue } from "../../engine/commands.js";
import { decide } from "../../engine/decide.js";
import { toGame } from "../../engine/document.js";
import { fold } from "../../engine/evolve.js";
import type { GameState } from "../../engine/state.js";
import { restore } from "../../engine/state.js";
import type { Table } from "../../engine/table.js";
import type { Source } from "../../outbox/webhooks/courier.js";
import type { Hook } from "../../outbox/webhooks/hook.js";
import type { Alarm } from "../../platform/alarm.js";
import { Refusal } from "../../platform/refusal.js";
import type { Settings } from "../../platform/settings.js";
import type { Listeners, Sender } from "./listeners.js";
import { Outbox } from "./outbox.js";
import { Receipts } from "./receipts.js";
import type { Meta, Stamp, Store } from "./store.js";
import { HOST, Tokens } from "./tokens.js";

/** The parts of a game's object that are there whether or not a game is. */
export interface Surroundings {
  store: Store;
  alarm: Alarm;
  listeners: Listeners;
  settings: Settings;
}

/** What one command did. */
export interface Commit {
  table: Table;
  events: GameEvent[];
  eventsJson: string;
}

/** A game that is awake: its state in memory, and the one path by which it changes. */
export class LiveGame implements Source {
  readonly id: string;
  readonly tokens: Tokens;
  readonly receipts: Receipts;
  readonly outbox: Outbox;
  readonly listeners: Listeners;
  /** Set when the game is erased, for work that was waiting on something else meanwhile. */
  erased = false;
  private state: GameState;
  private documentJson: string | null = null;

  /** `state` spares a new game the reading of the log that it has just written. */
  constructor(
    meta: Meta,
    private readonly around: Surroundings,
    state: GameState = restore(meta.seed, around.store.allEvents()),
  ) {
    this.id = meta.id;
    this.state = state;
    this.listeners = around.listeners;
    this.tokens = new Tokens(meta, around.store);
    this.receipts = new Receipts(around.store);
    this.outbox = new Outbox(around.store, this);
  }

  get table(): Table {
    return this.state.table;
  }

  get allowLoopback(): boolean {
    return this.around.settings.allowLoopback;
  }

  /** When retention erases the game, or null if it is kept for good. */
  get expiry(): number | null {
    const { retentionMs } = this.around.settings;
    return retentionMs === null ? null : Date.parse(this.table.updatedAt) + retentionMs;
  }

  /** Decides, writes one row, and only then changes memory and tells anyone. Nothing here may await. */
  run(command: Command, stamp: Stamp | null = null, sender?: Sender): Commit {
    const decision = decide(this.state, command, Date.now());
    if (!decision.ok) throw new Refusal(decision.fault);
    const { events, state } = decision;
    if (events.length === 0) return { table: this.table, events, eventsJson: "[]" };

    const eventsJson = this.around.store.append(this.table.version, events, stamp);
    this.state = state;
    this.documentJson = null;
    if (stamp) this.receipts.noteLogged(stamp, state.table.version);

    const commit = { table: state.table, events, eventsJson };
    if (command.type === "leave") this.listeners.dropDeadTokens(this);
    this.listeners.announce(this, commit, sender);
    this.planAhead();
    return commit;
  }

  /** Times out a turn that is past its deadline, however late the alarm is. Returns the seat that was late. */
  settleTimer(): number | null {
    if (!isOverdue(this.table, Date.now())) return null;
    const seat = this.table.turn?.seat ?? null;
    this.run({ type: "timeout" });
    return seat;
  }

  /** Starts the deliveries that are due, and sets the alarm for everything that is not yet. */
  planAhead(): void {
    const { turn, status } = this.table;
    if (turn?.deadline) this.wakeBy(Date.parse(turn.deadline));
    const { expiry } = this;
    if (expiry !== null) this.wakeBy(expiry);
    if (status === "waiting") this.dropOrphanedHooks();
    this.outbox.nudge();
  }

  gameJson(table: Table = this.table): string {
    if (table !== this.table) return JSON.stringify(toGame(this.id, table));
    this.documentJson ??= JSON.stringify(toGame(this.id, table));
    return this.documentJson;
  }

  eventsBetween(after: number, upTo: number = this.table.version): GameEvent[] {
    return this.around.store.eventsBetween(after, Math.min(upTo, this.table.version));
  }

  /** `earlier` is a table from no later than `version`, to fold on from. */
  tableAt(version: number, earlier: Table | null = null): Table {
    if (version === this.table.version) return this.table;
    return fold(this.eventsBetween(earlier?.version ?? 0, version), earlier);
  }

  saveHook(hook: Hook): void {
    this.outbox.save(hook);
  }

  wakeBy(time: number): void {
    this.around.alarm.ringBy(time);
  }

  /** A player who leaves before the start takes their webhooks along. */
  private dropOrphanedHooks(): void {
    const seated = this.table.players.map(({ seat }) => this.tokens.holderOf(this.table, seat)?.name);
    for (const { id, owner } of this.outbox.hooks) {
      if (owner !== HOST.name && !seated.includes(owner)) this.outbox.remove(id);
    }
  }
}
