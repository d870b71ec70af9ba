import type { Progress } from "../../../outbox/object-subscription.js";
import { ObjectSubscription, UNSTARTED } from "../../../outbox/object-subscription.js";
import type { ObjectParts } from "../parts.js";
import type { Published } from "./subscribers.js";
import { SUBSCRIBERS, splitName } from "./subscribers.js";

/** The record that holds the progress of every subscribing object. */
export const PROGRESS = "subscriptions";

/** Keeps a subscription in the outbox for each object that wants to hear of a game. */
export class Publisher {
  private readonly subscriptions = new Map<string, ObjectSubscription>();
  private stored: Record<string, Progress> | undefined;

  constructor(
    private readonly parts: ObjectParts,
    private readonly game: Published,
  ) {}

  /** Those in the outbox, with how far each has heard. */
  get progress(): Record<string, Progress> {
    this.stored ??= this.parts.store.records.get<Record<string, Progress>>(PROGRESS) ?? {};
    const current = [...this.subscriptions].map(([name, { progress }]) => [name, progress]);
    return { ...this.stored, ...Object.fromEntries(current) };
  }

  /** Brings each subscription's aim up to the game as it is now. */
  update(): void {
    for (const kind in SUBSCRIBERS) {
      for (const { name, upTo } of SUBSCRIBERS[kind]?.interests(this.game) ?? []) {
        const subscription = this.subscriptions.get(`${kind}:${name}`) ?? this.subscribe(`${kind}:${name}`);
        subscription.wanted = upTo;
      }
    }
  }

  private subscribe(name: string): ObjectSubscription {
    const { game, parts } = this;
    const [subscriber, object] = splitName(name);
    const subscription = new ObjectSubscription(this.progress[name] ?? UNSTARTED, {
      gameId: game.id,
      tell: async () => subscriber?.tell(parts.env, object, game),
      save: () => parts.store.records.put(PROGRESS, this.progress),
    });
    this.subscriptions.set(name, subscription);
    parts.outbox.set(name, subscription);
    return subscription;
  }
}
