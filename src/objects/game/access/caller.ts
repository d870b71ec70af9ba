import type { Role } from "../../../contract/operations/operation.js";
import { refuse } from "../../../platform/refusal.js";

export interface Caller {
  /** `anyone`, `host`, or a seat holder's name. It outlasts a replaced token. */
  name: string;
  seat: number | null;
  /** What the token was derived from. It changes when the token is replaced. */
  label: string;
}

export const ANYONE: Caller = { name: "anyone", seat: null, label: "" };
export const HOST: Caller = { name: "host", seat: null, label: "host" };

/** Tells apart people who held the same seat one after another. */
export function holderName(seat: number, joinSeq: number): string {
  return `${seat}:${joinSeq}`;
}

export function invalidToken(): Error {
  return refuse("token_invalid", "This game has no such token. It may have been replaced, or be another game's.");
}

export function requireAccess({ name, seat }: Caller, access: Role[]): void {
  if (access.includes("anyone")) return;
  if (name === ANYONE.name) {
    throw refuse(
      "token_missing",
      `Send a ${access.join(" or ")} token as "Authorization: Bearer <token>", or in a socket's auth.`,
    );
  }
  if (!access.includes("seat") && seat !== null)
    throw refuse("forbidden", "Only the host may do this. Use the host token.");
  if (!access.includes("host") && seat === null) throw refuse("forbidden", "The host has no seat. Use a seat's token.");
}

export function requireSeatOrHost(caller: Caller, seat: number): void {
  if (caller.seat === null || caller.seat === seat) return;
  throw refuse("forbidden", `This is seat ${caller.seat}'s token. Use seat ${seat}'s own, or the host's.`);
}
