import type { Alarm } from "../../platform/alarm.js";
import { toFault } from "../../platform/api-error.js";
import { withTimeout } from "../../platform/calls.js";
import type { Database } from "../../platform/database.js";
import { logFault } from "../../platform/log.js";
import { Records } from "../../platform/records.js";

const RETRY_MS = 30_000;
const DIRECTORY_TIMEOUT_MS = 3000;

/** Whose record it is. `key` is the digest of their id. */
export interface Owner {
  app: string;
  key: string;
}

type Stored<Name extends string, Value> = Owner & { isPublished: boolean } & Record<Name, Value>;

/** A record that a user's object owns and copies to the directory. `changedAt` says which of two copies is the later. */
export class CopiedRecord<Name extends string, Value extends { changedAt: number }> {
  private readonly records: Records;

  constructor(
    private readonly name: Name,
    private readonly database: Database,
    private readonly alarm: Alarm,
    private readonly copy: (owner: Owner, value: Value) => Promise<void>,
  ) {
    this.records = new Records(database);
  }

  get current(): Value | undefined {
    return this.stored?.[this.name];
  }

  set(owner: Owner, fields: Omit<Value, "changedAt">): void {
    this.save(owner, { ...fields, changedAt: Math.max(Date.now(), (this.current?.changedAt ?? 0) + 1) } as Value);
  }

  /** Does nothing if there is no record. */
  update(fields: Partial<Value>): void {
    const { stored } = this;
    if (stored) this.set(stored, { ...stored[this.name], ...fields });
  }

  restore(owner: Owner, value: Value): void {
    if (value.changedAt > (this.current?.changedAt ?? 0)) this.save(owner, value);
  }

  /** Call it after each change, and from the alarm. */
  async publish(): Promise<void> {
    const { stored } = this;
    if (!stored || stored.isPublished) return;
    const value = stored[this.name];
    this.alarm.scheduleBy(Date.now() + RETRY_MS);
    try {
      await withTimeout(DIRECTORY_TIMEOUT_MS, this.copy(stored, value));
      if (this.current?.changedAt === value.changedAt) this.records.put(this.name, { ...stored, isPublished: true });
    } catch (error) {
      logFault(toFault(error), { during: `copying ${this.name}` });
    }
  }

  private get stored(): Stored<Name, Value> | undefined {
    return this.database.open() ? this.records.get(this.name) : undefined;
  }

  private save({ app, key }: Owner, value: Value): void {
    this.database.create();
    this.records.put(this.name, { app, key, [this.name]: value, isPublished: false });
  }
}
