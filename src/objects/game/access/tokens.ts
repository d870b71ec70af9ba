import type { Table } from "../../../engine/table.js";
import type { Write } from "../../../platform/database.js";
import { randomHex, sameSecret } from "../../../platform/hashing.js";
import type { Replacement } from "../../calls.js";
import type { Meta, Store } from "../storage/store.js";
import { derive } from "../storage/token-key.js";
import type { Caller } from "./caller.js";
import { ANYONE, HOST, holderName, invalidToken } from "./caller.js";
import { followed, relabel } from "./replacements.js";

/** Tokens are HMACs of a label, so none is stored and any can be given again. */
export class Tokens {
  private readonly signed = new Map<string, string>();

  constructor(
    public meta: Meta,
    private readonly store: Store,
  ) {}

  get key(): string {
    return this.meta.tokenKey;
  }

  derive(label: string): string {
    return derive(this.key, label);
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

  isHost(token = ""): boolean {
    return sameSecret(token, this.cachedToken(HOST));
  }

  identify(table: Table, token: string | undefined): Caller {
    if (token === undefined) return ANYONE;
    const claimed = token.startsWith("seat") ? this.holderOf(table, Number.parseInt(token.slice(4), 10)) : HOST;
    if (claimed && sameSecret(token, this.cachedToken(claimed))) return claimed;
    throw invalidToken();
  }

  /** A new token for a holder, which works once `save` is done. */
  replacementFor(table: Table, holder: Caller, byHost: boolean): { token: string; save: Write } {
    const label = randomHex(16);
    const save = (): (() => void) => this.save(relabel(this.meta, table, holder, label, byHost));
    return { token: this.tokenFor({ ...holder, label }), save };
  }

  follow(table: Table, replacements: Replacement[]): void {
    this.save(followed(this.meta, table, replacements, (seat) => this.holderOf(table, seat)))();
  }

  private save(meta: Meta): () => void {
    this.store.setMeta(meta);
    return () => {
      this.meta = meta;
      this.signed.clear();
    };
  }

  private cachedToken(holder: Caller): string {
    const token = this.signed.get(holder.label) ?? this.tokenFor(holder);
    this.signed.set(holder.label, token);
    return token;
  }
}
