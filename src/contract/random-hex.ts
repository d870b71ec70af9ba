import { bytesToHex } from "@noble/hashes/utils.js";

/** Unlike `crypto.randomUUID`, this works on pages served over plain http. */
export function randomHex(bytes: number): string {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(bytes)));
}
