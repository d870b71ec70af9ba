// A replaced token must die in the game's rematch too, which has the same tokens.

import type { Table } from "../../../engine/table.js";
import { isOver } from "../../../engine/table.js";
import type { Replacement } from "../../calls.js";
import type { Meta } from "../storage/store.js";
import type { Caller } from "./caller.js";

const LABELS_REMEMBERED = 16;

export function lastSerial(replacements: Replacement[]): number {
  return Math.max(0, ...replacements.map(({ serial }) => serial));
}

/** `meta` with a holder's new label. Once the game is over a rematch may exist, so the change is kept for it. */
export function relabel(meta: Meta, table: Table, holder: Caller, label: string, byHost: boolean): Meta {
  const labels = { ...meta.labels, [holder.name]: label };
  if (!isOver(table)) return { ...meta, labels };
  const { replacements = [] } = meta;
  const seat = holder.seat ?? -1;
  const before = replacements.find((one) => one.seat === seat);
  const serial = lastSerial(replacements) + 1;
  const replacement = {
    seat,
    serial,
    hostSerial: byHost ? serial : (before?.hostSerial ?? 0),
    label,
    earlier: [...(before?.earlier ?? []), holder.label].slice(-LABELS_REMEMBERED),
  };
  return { ...meta, labels, replacements: [...replacements.filter((one) => one !== before), replacement] };
}

/**
 * A rematch's `meta` after the replacements in the game before it. A token that was replaced here may have leaked,
 * and must not win its seat back through the old game, so then only the host's word counts.
 */
export function followed(
  meta: Meta,
  table: Table,
  replacements: Replacement[],
  holderOf: (seat: number) => Caller | null,
): Meta {
  const seen = meta.followed ?? 0;
  let next: Meta = { ...meta, followed: Math.max(seen, lastSerial(replacements)) };
  for (const { seat, serial, hostSerial, label, earlier } of replacements) {
    const holder = holderOf(seat);
    if (!holder || serial <= seen) continue;
    if (hostSerial > seen || earlier.includes(holder.label))
      next = relabel(next, table, holder, label, hostSerial > seen);
  }
  return next;
}
