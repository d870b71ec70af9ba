import { LIMITS } from "../../contract/limits.js";
import type { PushState } from "../../contract/push.js";
import type { Alarm } from "../../platform/alarm.js";
import { apiError } from "../../platform/api-error.js";
import type { Database } from "../../platform/database.js";
import type { ObjectEnv, StoredPushSubscription } from "../calls.js";
import { CopiedRecord, type Owner } from "./copied-record.js";

/** The browsers that a user has subscribed. The directory has a copy, for backups. */
export class PushSubscriptions extends CopiedRecord<"push", PushState> {
  constructor(database: Database, alarm: Alarm, env: ObjectEnv) {
    super("push", database, alarm, ({ app, key }, push) => env.DIRECTORIES.getByName(app).notePush(key, push));
  }

  get all(): StoredPushSubscription[] {
    return this.current?.subscriptions ?? [];
  }

  /** One that is here already keeps its place and its age. Says whether anything has changed. */
  add(owner: Owner, added: StoredPushSubscription[], overLimit: "refuse" | "skip"): boolean {
    const before = this.all;
    const byId = new Map(before.map((one) => [one.id, one]));
    for (const one of added) byId.set(one.id, { ...one, createdAt: byId.get(one.id)?.createdAt ?? one.createdAt });
    if (byId.size > LIMITS.pushSubscriptions && overLimit === "refuse")
      throw apiError(
        "limit_reached",
        `A user may have ${LIMITS.pushSubscriptions} push subscriptions. Remove one first.`,
      );
    const subscriptions = [...byId.values()].slice(0, LIMITS.pushSubscriptions);
    // A page may send its subscription at every load.
    if (JSON.stringify(subscriptions) === JSON.stringify(before)) return false;
    this.set(owner, { subscriptions });
    return true;
  }

  /** An empty list keeps its time, or an older backup would bring them back. */
  remove(ids: string[]): void {
    const { all } = this;
    const subscriptions = all.filter(({ id }) => !ids.includes(id));
    if (subscriptions.length < all.length) this.update({ subscriptions });
  }
}
