import { LIMITS } from "../../../contract/limits.js";
import { apiError } from "../../../platform/api-error.js";
import { unwrapReply } from "../../../platform/calls.js";
import type { ObjectEnv, PendingReplacements } from "../../calls.js";
import { lastSerial } from "../auth/replacements.js";
import type { Meta } from "../storage/store.js";
import { rematchIdOf } from "../storage/token-key.js";
import type { Projection } from "./projection.js";

/** A restore takes games in any order, so a rematch that is missing may still come for this long. */
const RESTORE_WINDOW_MS = 3_600_000;

/** A rematch has the same tokens, so it is sent those that are replaced after it was opened. */
export const rematch: Projection = {
  targets: ({ table: { rematchId }, meta: { replacements } }) =>
    rematchId !== null && replacements ? [{ name: rematchId, upTo: lastSerial(replacements) }] : [],
  async send({ meta, services: { env, outbox } }, name) {
    const hops = outbox.source.from === "game" ? outbox.source.hops + 1 : 1;
    const reached = await sendReplacements(env, pendingFor(meta, name), hops);
    if (reached !== name && Date.now() < (meta.restoredAt ?? 0) + RESTORE_WINDOW_MS)
      throw apiError("game_not_found", "The rematch has not been restored yet.");
  },
  tombstone: ({ meta }, name, cursor) =>
    cursor < lastSerial(meta.replacements ?? []) ? { handover: pendingFor(meta, name) } : null,
  // How deep this call is cannot be known, so the rematch goes on from an alarm.
  async sendDeletion(env, _name, { handover }) {
    await sendReplacements(env, handover as PendingReplacements, Number.POSITIVE_INFINITY);
  },
};

function pendingFor({ tokenKey, replacements = [] }: Meta, rematchId: string): PendingReplacements {
  const rematchIds = [rematchId];
  while (rematchIds.length <= LIMITS.deletedRematches)
    rematchIds.push(rematchIdOf(tokenKey, rematchIds.at(-1) as string));
  return { rematchIds, replacements };
}

/** To the first rematch that has not been deleted, which sends them on to its own. Returns its id. */
async function sendReplacements(
  env: ObjectEnv,
  { rematchIds, replacements }: PendingReplacements,
  hops: number,
): Promise<string | null> {
  for (const id of rematchIds) {
    if (unwrapReply(await env.GAMES.getByName(id).follow(replacements, hops)).status !== 404) return id;
  }
  return null;
}
