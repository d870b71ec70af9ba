import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Role } from "../../contract/operations/operation.js";
import type { Table } from "../../engine/table.js";
import { randomHex, sameSecret } from "../../platform/hashing.js";
import { refuse } from "../../platform/refusal.js";
import type { Meta, Store } from "./store.js";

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

/** Tokens are HMACs of a label, so none is stored and any can be given again. */
export class Tokens {
  private readonly signed = new Map<string, string>();

  constructor(
    private meta: Meta,
    private readonly store: Store,
  ) {}

  get key(): string {
    return this.meta.tokenKey;
  }

  derive(label: string): string {
    return bytesToHex(hmac(sha256, utf8ToBytes(this.key), utf8ToBytes(label))).slice(0, 32);
  }

  tokenFor({ seat, label }: Pick<Caller, "seat" | "label">): string {
    return `${seat === null ? "host" : `seat${seat}`}_${this.derive(label)}`;
  }

  /** Null for an empty seat or a bot's. */
  holderOf(table: Table, seat: number): Caller | null {
    const seating = table.seatings[seat];
    if (!seating || table.players[seat]?.bot) return null;
    const name = holderName(seat, seating.seq);
    return { name, seat, label: this.meta.labels[name] ?? name };
  }

  stillHolds(table: Table, { seat, label }: Caller): boolean {
    return seat === null || this.holderOf(table, seat)?.label === label;
  }

  identify(table: Table, token: string | undefined): Caller {
    if (token === undefined) return ANYONE;
    const claimed = token.startsWith("seat") ? this.holderOf(table, Number.parseInt(token.slice(4), 10)) : HOST;
    if (claimed && sameSecret(token, this.cachedToken(claimed))) return claimed;
    throw invalidToken();
  }

  /** A new token for a holder, which works once `save` has been called. */
  replacementFor(holder: Caller): { token: string; save: () => void } {
    const label = randomHex(16);
    const save = (): void => {
      const meta = { ...this.meta, labels: { ...this.meta.labels, [holder.name]: label } };
      this.store.put("meta", meta);
      this.meta = meta;
      this.signed.delete(holder.label);
    };
    return { token: this.tokenFor({ ...holder, label }), save };
  }

  private cachedToken(holder: Caller): string {
    const token = this.signed.get(holder.label) ?? this.tokenFor(holder);
    this.signed.set(holder.label, token);
    return token;
  }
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
