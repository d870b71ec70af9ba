import type { Alarm } from "../../platform/alarm.js";
import type { Database } from "../../platform/database.js";
import type { Moderation, ObjectEnv, UserChange, UserGameUpdate } from "../calls.js";
import { userKey } from "../user-object-name.js";
import { CopiedRecord } from "./copied-record.js";

/** The name that the app has set for a user, and their ban. The directory has a copy, for its lists and backups. */
export class UserModeration extends CopiedRecord<"moderation", Moderation> {
  constructor(database: Database, alarm: Alarm, env: ObjectEnv) {
    super("moderation", database, alarm, ({ app, key }, moderation) =>
      env.DIRECTORIES.getByName(app).noteModeration(key, moderation),
    );
  }

  decide(app: string, userId: string, decision: Partial<Pick<Moderation, "name" | "banned">>): void {
    const { name = null, banned = false } = { ...this.current, ...decision };
    this.set({ app, key: userKey(userId) }, { userId: name === null ? null : userId, name, banned });
  }

  /** The ban stays. So does the time, or an older backup would bring the name back. */
  erase(): void {
    this.update({ userId: null, name: null });
  }

  /** What a game must still do. It may have seated the user just before the decision, or come from a backup. */
  changeFor({ userId, summary: { status, players } }: UserGameUpdate): UserChange | null {
    const { name, banned } = this.current ?? {};
    const player =
      players.find((one) => one.userId === userId) ?? players.find((one) => one.reservedFor?.userId === userId);
    if (!player) return null;
    const takesPart = ["waiting", "playing"].includes(status) && ["open", "active"].includes(player.status);
    const change: UserChange = {
      ...(name && name !== (player.name ?? player.reservedFor?.name) && { name }),
      ...(banned && takesPart && { withdraw: true }),
    };
    return change.name || change.withdraw ? change : null;
  }
}
