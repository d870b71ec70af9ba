import { toSummary } from "../../../engine/document.js";
import { dueReminder } from "../../../engine/reminder.js";
import { isRanked, type Table } from "../../../engine/table.js";
import type { DeletedGame, GameUpdate, ObjectEnv } from "../../calls.js";
import type { LiveGame } from "../core/feature.js";
import { instanceOf, type Meta } from "../storage/store.js";

/** One kind of object that games keep up to date. Its updates must be idempotent, and may arrive in any order. */
export interface Projection {
  /** The objects of this kind that care about the game as it is now. */
  targets(game: LiveGame): Target[];
  /** Where the cursor of a new subscription starts. Default 0. */
  firstCursor?(game: LiveGame): number;
  /** Sends the game's latest state to one of them, which has had all up to `cursor`. It is retried until it succeeds. */
  send(game: LiveGame, name: string, cursor: number): Promise<void>;
  /** What to send it besides the deletion if the game is deleted, or null to send nothing. */
  tombstone(removed: RemovedGame, name: string, cursor: number): Partial<DeletedGame> | null;
  sendDeletion(env: ObjectEnv, name: string, deleted: DeletedGame): Promise<void>;
}

/** A game that is about to be wiped. */
export interface RemovedGame {
  env: ObjectEnv;
  meta: Meta;
  /** Null if its log is damaged. */
  game: LiveGame | null;
  /** A restore puts another copy in its place. */
  isReplaced: boolean;
  timestamp: string;
}

export interface Target {
  /** The object's name. */
  name: string;
  /** It gets an update whenever this number rises: as a rule, the version of the last event that it cares about. */
  upTo: number;
  /** The same for frequent updates that are harmless to repeat, whose checkpoint is seldom stored. */
  hint?: number;
}

/** What the lists keep of a game. */
export function toGameUpdate({ id, table, meta }: LiveGame): GameUpdate {
  return {
    instance: instanceOf(meta),
    version: table.summaryVersion,
    summary: { ...toSummary(id, table), metadata: meta.metadata ?? {} },
    counts: isRanked(table),
  };
}

/** A reminder has no `seq` of its own, so it adds half a step to a target once it is due. */
export function reminderStep(table: Table): number {
  return dueReminder(table, Date.now()) ? 0.5 : 0;
}
