import { randomBytes } from "node:crypto";
import { newSecret } from "../platform/signature.js";
import { EXIT, usageError } from "./cli-error.js";
import { readFlags } from "./flags.js";
import { newKey } from "./local-keys.js";

/** Each kind of key, with the setting that takes it. */
const KINDS = new Map<string, { setting: string; make(): string }>([
  ["app", { setting: "APPS.<app>.keys", make: () => newKey("app") }],
  ["admin", { setting: "ADMIN_KEY", make: () => newKey("admin") }],
  ["api", { setting: "API_KEYS", make: () => randomBytes(24).toString("hex") }],
  ["webhook", { setting: "APPS.<app>.webhook.secret", make: newSecret }],
  ["vapid", { setting: "VAPID_KEY", make: () => newKey("vapid") }],
]);

/** Prints new keys, and stores none. A kind that is named comes with no label, so that it can be piped. */
export async function keys(args: string[]): Promise<number> {
  const [name] = readFlags(args, {}, 1).positionals;
  if (name === undefined) {
    for (const [kind, { setting, make }] of KINDS) console.log(`${kind.padEnd(9)}${setting.padEnd(27)}${make()}`);
    return EXIT.ok;
  }
  const kind = KINDS.get(name.toLowerCase());
  if (!kind) throw usageError(`keys takes one of ${[...KINDS.keys()].join(", ")}, or nothing for all.`);
  console.log(kind.make());
  return EXIT.ok;
}
