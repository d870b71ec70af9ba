import { sign as signJwt } from "hono/jwt";
import { LIMITS } from "../contract/limits.js";
import type { UserToken } from "../contract/types.js";

export interface UserClaims {
  app: string;
  /** One of the app's keys. Keep it on your server. */
  key: string;
  userId: string;
  name?: string;
  /** Seconds. Default 3,600. */
  expiresIn?: number;
}

/** The library would take a text that happens to hold `PRIVATE` for a PEM key. */
export function importKey(key: string): Promise<CryptoKey> {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  return crypto.subtle.importKey("raw", new TextEncoder().encode(key), algorithm, false, ["sign", "verify"]);
}

export async function issueToken({
  app,
  key,
  userId,
  name,
  expiresIn = LIMITS.usualTokenSeconds,
}: UserClaims): Promise<UserToken> {
  const exp = Math.ceil(Date.now() / 1000) + expiresIn;
  const token = await signJwt({ iss: app, sub: String(userId), exp, name }, await importKey(key), "HS256");
  return { token, expiresAt: new Date(exp * 1000).toISOString() };
}

/** A token that lets one user of an app play. It makes no request. */
export async function signUserToken(claims: UserClaims): Promise<string> {
  return (await issueToken(claims)).token;
}
