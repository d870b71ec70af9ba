import { generateKeyPairSync, randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keyPattern } from "../platform/apps.js";
import { VAPID_KEY } from "../platform/vapid.js";
import { CliError } from "./cli-error.js";
import { decodeText } from "./text-file.js";

export const LOCAL_APP = "local";

export type KeyKind = "app" | "admin" | "vapid";

export function newKey(kind: KeyKind): string {
  if (kind !== "vapid") return `${kind}_${randomBytes(24).toString("hex")}`;
  return generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ format: "jwk" }).d as string;
}

/** A key that is made once and kept in the data folder, so that tokens and push subscriptions outlast a restart. */
export function loadOrCreateKey(folder: string, kind: KeyKind): string {
  const file = join(folder, `${kind}.key`);
  if (!existsSync(file)) {
    writeFileSync(`${file}.new`, `${newKey(kind)}\n`, { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
  const key = decodeText(readFileSync(file)).trim();
  const pattern = kind === "vapid" ? VAPID_KEY : keyPattern(kind);
  if (!pattern.test(key)) throw new CliError(`${file} holds no key. Delete it, and a new one is made.`);
  return key;
}
