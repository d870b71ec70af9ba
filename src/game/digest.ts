import { sha256Hex } from "../engine/random.js";

/** 128 bits that stand for these values, in hex. */
export function digest(...values: unknown[]): string {
  return sha256Hex(JSON.stringify(values)).slice(0, 32);
}
