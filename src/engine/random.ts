import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** Gives the next 32-bit word each time it is called. */
export type RandomWords = () => number;

const WORD_RANGE = 2 ** 32;
const encoder = new TextEncoder();

export function sha256Hex(text: string): string {
  return bytesToHex(sha256(encoder.encode(text)));
}

/** Big-endian words from HMAC-SHA-256(seed, `<label>:<block>`) for block 0, 1, 2 and so on. */
export function wordsFrom(seed: string, label: string): RandomWords {
  const keyed = hmac.create(sha256, encoder.encode(seed));
  const bytes = new Uint8Array(keyed.outputLen);
  const view = new DataView(bytes.buffer);
  let block = 0;
  let offset = bytes.length;
  return () => {
    if (offset === bytes.length) {
      keyed
        .clone()
        .update(encoder.encode(`${label}:${block++}`))
        .digestInto(bytes);
      offset = 0;
    }
    offset += 4;
    return view.getUint32(offset - 4);
  };
}

/** A uniform number from 0 to `bound - 1`. Words past the last whole multiple would favour low numbers. */
export function below(bound: number, words: RandomWords): number {
  const limit = WORD_RANGE - (WORD_RANGE % bound);
  let word = words();
  while (word >= limit) word = words();
  return word % bound;
}

/** Fisher-Yates, from the last index down. */
export function shuffle<Item>(items: readonly Item[], words: RandomWords): Item[] {
  const result = [...items];
  for (let index = result.length - 1; index > 0; index--) {
    const other = below(index + 1, words);
    const held = result[index] as Item;
    result[index] = result[other] as Item;
    result[other] = held;
  }
  return result;
}
