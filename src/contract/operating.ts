import * as z from "zod";
import { Count } from "./basics.js";
import { FeedEventType } from "./feed.js";
import { PushState } from "./push.js";

export const HostToken = z.object({ token: z.string() }).meta({ id: "HostToken" });
export type HostToken = z.infer<typeof HostToken>;

export const AppList = z
  .object({
    apps: z.array(
      z.object({
        id: z.string(),
        feedEvents: z.array(FeedEventType).describe("The types of event that its feed holds. Empty if it has no feed."),
        hasWebhook: z.boolean(),
      }),
    ),
    admin: z.boolean().describe("The key is the admin key."),
  })
  .meta({ id: "AppList" });
export type AppList = z.infer<typeof AppList>;

export const Stats = z
  .object({
    waiting: Count.describe("Games that wait for players now."),
    playing: Count.describe("Games under way now."),
    days: z
      .array(z.object({ date: z.iso.date(), created: Count, finished: Count, cancelled: Count }))
      .describe("Every day in UTC, oldest first, up to today. Games that were deleted since still count."),
  })
  .meta({ id: "Stats" });
export type Stats = z.infer<typeof Stats>;

export const Backup = z
  .object({
    format: z.literal(1),
    id: z.string(),
    log: z.array(
      z.object({
        version: Count,
        events: z.string(),
        key: z.string().nullable(),
        request: z.string().nullable(),
        base: Count,
      }),
    ),
    records: z.array(z.object({ name: z.string(), value: z.string() })),
    checksum: z.string(),
  })
  .meta({ id: "Backup", description: "All that a game is, its secrets too. Send it back as it came." });
export type Backup = z.infer<typeof Backup>;

export const Restored = z.object({ id: z.string(), version: Count }).meta({ id: "Restored" });
export type Restored = z.infer<typeof Restored>;

export const UserKey = z
  .string()
  .regex(/^[0-9a-f]{32}$/, "Use the `key` of the user's backup.")
  .describe("A digest of the user's id.");

export const UserBackup = z
  .object({
    format: z.literal(1),
    app: z.string(),
    key: UserKey,
    moderation: z.object({
      userId: z.string().nullable(),
      name: z.string().nullable(),
      banned: z.boolean(),
      changedAt: Count,
    }),
    blocks: z.array(z.object({ key: UserKey, userId: z.string().nullable(), createdAt: Count })),
    blocksChangedAt: Count,
    push: PushState.optional(),
    checksum: z.string(),
  })
  .meta({ id: "UserBackup", description: "What no game holds of a user. Send it back as it came." });
export type UserBackup = z.infer<typeof UserBackup>;

export const UserBackupPage = z
  .object({ users: z.array(UserBackup), nextCursor: z.string().nullable().describe("Null on the last page.") })
  .meta({ id: "UserBackupPage" });
export type UserBackupPage = z.infer<typeof UserBackupPage>;
