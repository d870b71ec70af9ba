import { type Checkpoint, INITIAL_CHECKPOINT, ObjectSubscription } from "../../../outbox/object-subscription.js";
import { DEFAULT_WATCHDOG_MS } from "../../../outbox/subscription.js";
import { directoryObjectName } from "../../calls.js";
import { type LiveGame, perGame } from "../core/feature.js";
import type { Meta, Store } from "../storage/store.js";
import { PROJECTIONS } from "./index.js";
import type { Projection } from "./projection.js";

/** The record that holds the checkpoint of every subscribing object. */
export const CHECKPOINTS = "subscriptions";

export type Checkpoints = Record<string, Checkpoint>;

/** Each write of the alarm is billed, and turns are frequent. */
const HINT_WATCHDOG_MS = 30_000;

export const publisherOf = perGame((game) => new Publisher(game));

/** Keeps a subscription in the outbox for each object that a projection names. */
class Publisher {
  private readonly subscriptions = new Map<string, ObjectSubscription>();
  private stored: Checkpoints | undefined;
  /**
   * Hints alone do not set this, which saves a row a turn while a user reads their turns. It starts as true, so that a
   * hint is not sent again at every wake.
   */
  private needsStoring = true;
  /** The version that the targets were last set for. */
  private updatedFor = 0;

  constructor(private readonly game: LiveGame) {}

  get checkpoints(): Checkpoints {
    this.stored ??= this.game.services.store.records.get<Checkpoints>(CHECKPOINTS) ?? {};
    const current = [...this.subscriptions].map(([name, { checkpoint }]) => [name, checkpoint]);
    return { ...this.stored, ...Object.fromEntries(current) };
  }

  /** Sets each subscription's target by the game as it is now. */
  update(isAfterCommit = false): void {
    // Most moves change no target, as only an app's users are told of turns. Skipping them saves 3% of a move's CPU.
    const { table } = this.game;
    const version = Math.max(table.summaryVersion, table.app === null ? 0 : (table.turn?.seq ?? 0));
    if (isAfterCommit && table.status === "playing" && this.updatedFor === version) return;
    this.updatedFor = version;
    for (const [kind, projection] of Object.entries(PROJECTIONS)) {
      for (const { name, upTo, hint = 0 } of projection.targets(this.game)) {
        const subscription = this.subscriptions.get(`${kind}:${name}`) ?? this.subscribe(kind, projection, name);
        const isBehind = subscription.checkpoint.cursor < upTo;
        subscription.target = Math.max(upTo, hint);
        subscription.watchdogMs = isBehind ? DEFAULT_WATCHDOG_MS : HINT_WATCHDOG_MS;
        this.needsStoring ||= isBehind;
      }
    }
  }

  /** One row serves all the objects that were sent a change, so it is written after the last of them. */
  private store({ failures }: Checkpoint): void {
    const othersInFlight = [...this.subscriptions.values()].some((one) => one.dueAt() === 0);
    if (failures === 0 && (othersInFlight || !this.needsStoring)) return;
    this.game.services.store.records.put(CHECKPOINTS, this.checkpoints);
    this.needsStoring = failures > 0;
  }

  private subscribe(kind: string, projection: Projection, object: string): ObjectSubscription {
    const name = `${kind}:${object}`;
    const subscription = new ObjectSubscription(this.checkpoints[name] ?? this.firstCheckpoint(name, projection), {
      gameId: this.game.id,
      send: async (cursor) => projection.send(this.game, object, cursor),
      save: (checkpoint) => this.store(checkpoint),
    });
    this.subscriptions.set(name, subscription);
    this.game.services.outbox.set(name, subscription);
    return subscription;
  }

  /** One that starts part-way is stored at once, or it would start later still after a crash. */
  private firstCheckpoint(name: string, projection: Projection): Checkpoint {
    const checkpoint = { ...INITIAL_CHECKPOINT, cursor: projection.firstCursor?.(this.game) ?? 0 };
    if (checkpoint.cursor > 0)
      this.game.services.store.records.put(CHECKPOINTS, { ...this.checkpoints, [name]: checkpoint });
    return checkpoint;
  }
}

/** For a game whose log is damaged, so that its projections cannot be asked. */
export function storedCheckpoints({ records }: Store, { app, id }: Meta): Checkpoints {
  return {
    [`directory:${directoryObjectName(app, id)}`]: INITIAL_CHECKPOINT,
    ...(app && { [`feed:${app}`]: INITIAL_CHECKPOINT }),
    ...records.get<Checkpoints>(CHECKPOINTS),
  };
}
