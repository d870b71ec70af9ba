import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";

const PREFIX = "whsec_";
const encoder = new TextEncoder();

export function newSecret(): string {
  return PREFIX + toBase64(crypto.getRandomValues(new Uint8Array(24)));
}

/** A `webhook-signature` by the Standard Webhooks specification. `timestamp` is in seconds. */
export function sign(secret: string, id: string, timestamp: string, body: string): string {
  const key = Uint8Array.from(atob(secret.replace(PREFIX, "")), (character) => character.charCodeAt(0));
  return `v1,${toBase64(hmac(sha256, key, encoder.encode(`${id}.${timestamp}.${body}`)))}`;
}

/** The headers of a delivery. `secrets` are separated by spaces, as their signatures are. */
export function signedHeaders(secrets: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signatures = secrets.split(" ").map((secret) => sign(secret, id, timestamp, body));
  return {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": signatures.join(" "),
  };
}

function toBase64(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes));
}
