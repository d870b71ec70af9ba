import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Reply } from "../../../platform/calls.js";

/** 128 bits that only the holder of a game's token key can make. */
export function derive(tokenKey: string, label: string): string {
  return bytesToHex(hmac(sha256, utf8ToBytes(tokenKey), utf8ToBytes(label))).slice(0, 32);
}

/** Masks the tokens in a reply that is to be stored under the name `record`. Doing it again gives them back. */
export function toggleTokens(reply: Reply, tokenKey: string, record: string): Reply {
  const toggle = (_match: string, start: string, digits: string): string => {
    const mask = derive(tokenKey, `mask:${record}:${start}`);
    return start + (BigInt(`0x${digits}`) ^ BigInt(`0x${mask}`)).toString(16).padStart(32, "0");
  };
  return { ...reply, body: reply.body?.replace(/("(?:hostToken|token)":"\w+_)([0-9a-f]{32})/g, toggle) ?? null };
}
