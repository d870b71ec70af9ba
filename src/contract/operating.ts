import * as z from "zod";
import { Count } from "./basics.js";

export const HostToken = z.object({ token: z.string() }).meta({ id: "HostToken" });
export type HostToken = z.infer<typeof HostToken>;

export const AppList = z
  .object({ apps: z.array(z.object({ id: z.string() })), admin: z.boolean().describe("The key is the admin key.") })
  .meta({ id: "AppList" });
export type AppList = z.infer<typeof AppList>;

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
