/** Seat and host tokens have no dot. */
export function isUserToken(token: string): boolean {
  return token.includes(".");
}

/** What a user token says of itself, unchecked. */
export function claimsOf(token: string): { iss?: unknown; sub?: unknown; exp?: unknown; name?: unknown } {
  try {
    const bytes = atob((token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/"));
    return Object(JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)))));
  } catch {
    return {};
  }
}

/** The seat that a seat's token says it is for, unchecked. Null for any other token. */
export function seatOfToken(token = ""): number | null {
  const digits = /^seat(\d+)_/.exec(token)?.[1];
  return digits === undefined ? null : Number(digits);
}
