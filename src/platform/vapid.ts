// VAPID (RFC 8292): how a deployment proves to a push service that a message is its own.

import { concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { base64url, SignJWT } from "jose";

/** Web Crypto imports no bare private key. These bytes before one make it PKCS #8, from which it finds the public key. */
const PKCS8_PREFIX = "3041020100301306072a8648ce3d020106082a8648ce3d030107042730250201010420";

/** Push services take a token of up to 24 hours, and Apple's wants it renewed no more than hourly. */
const TOKEN_MS = 12 * 3_600_000;
const RENEWED_AFTER_MS = TOKEN_MS / 2;
const MOST_TOKENS = 100;

export const VAPID_KEY = /^[\w+/-]{43}=?$/;

type KeyPair = { privateKey: CryptoKey; publicKey: string };

export class Vapid {
  private pair: KeyPair | undefined;
  private readonly tokens = new Map<string, { header: string; madeAt: number }>();

  constructor(
    private readonly key: string,
    private readonly subject: string,
  ) {}

  /** In base64url, as a browser's `applicationServerKey`. */
  async publicKey(): Promise<string> {
    return (await this.keyPair()).publicKey;
  }

  /** The `Authorization` header for a push endpoint. */
  async authorization(endpoint: string): Promise<string> {
    const [{ origin }, now] = [new URL(endpoint), Date.now()];
    const cached = this.tokens.get(origin);
    if (cached && now < cached.madeAt + RENEWED_AFTER_MS) return cached.header;
    const { privateKey, publicKey } = await this.keyPair();
    const token = await new SignJWT({ aud: origin, sub: this.subject, exp: Math.floor((now + TOKEN_MS) / 1000) })
      .setProtectedHeader({ typ: "JWT", alg: "ES256" })
      .sign(privateKey);
    const header = `vapid t=${token}, k=${publicKey}`;
    if (this.tokens.size >= MOST_TOKENS) this.tokens.clear();
    this.tokens.set(origin, { header, madeAt: now });
    return header;
  }

  private async keyPair(): Promise<KeyPair> {
    this.pair ??= await importKeyPair(this.key);
    return this.pair;
  }
}

async function importKeyPair(key: string): Promise<KeyPair> {
  const pkcs8 = concatBytes(hexToBytes(PKCS8_PREFIX), base64url.decode(key));
  const algorithm = { name: "ECDSA", namedCurve: "P-256" };
  const privateKey = await crypto.subtle.importKey("pkcs8", pkcs8, algorithm, true, ["sign"]);
  const { x, y } = (await crypto.subtle.exportKey("jwk", privateKey)) as { x: string; y: string };
  const uncompressed = concatBytes(Uint8Array.of(4), base64url.decode(x), base64url.decode(y));
  return { privateKey, publicKey: base64url.encode(uncompressed) };
}

export function toBase64Url(text: string): string {
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws on a value that it cannot read, and never quotes the key. */
export function readVapid(key: string, subject: string): Vapid {
  if (!VAPID_KEY.test(key))
    throw new Error("VAPID_KEY must be the private key, 32 bytes in base64url. `trash-api keys vapid` makes one.");
  if (!/^(mailto:[^\s@]+@|https:\/\/)\S+$/.test(subject))
    throw new Error("For Web Push, VAPID_SUBJECT must say how to reach you: mailto:ADDRESS, or an https URL.");
  return new Vapid(toBase64Url(key), subject);
}
