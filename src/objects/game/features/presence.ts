import { LIMITS } from "../../../contract/limits.js";
import { attendingPlayers, awayDeadline } from "../../../engine/attendance.js";
import type { Command } from "../../../engine/commands.js";
import { isOver, openSeats } from "../../../engine/table.js";
import { apiError } from "../../../platform/api-error.js";
import type { Reply } from "../../../platform/calls.js";
import { type Feature, type GameRequest, type LiveGame, perGame } from "../core/feature.js";
import { commitAndReply } from "../core/replies.js";

/** In a game with `awayAfter`: plays for those who have gone, and drops absent seekers from a live search. */
export const presence = {
  handlers: { returnPlayer },
  records: { presence: "backed up" },
  replyTypes: [],
  timer: {
    dueAt: (game) => (tracksPresence(game) ? (presenceOf(game).nextTask()?.at ?? null) : null),
    run: (game) => presenceOf(game).nextTask()?.run(),
  },
  afterChange: (game) => presenceOf(game).recordVisits(),
  afterRewrite: null,
  erase: null,
  rematch: null,
} satisfies Feature;

export const presenceOf = perGame((game) => new Presence(game));

const GRACE_MS = LIMITS.seekerGraceSeconds * 1000;

/** A crash drops sockets without telling the object, which would then stay listed with nobody in it. */
const SEEKER_CHECK_MS = 60_000;

/** The `lastPresent` of a seat that is connected now. */
const NOW_PRESENT = Number.POSITIVE_INFINITY;

/** How a seat was last connected, and until when. `until` is null while it still is. */
interface Visit {
  by: "socket" | "poll";
  until: number | null;
}

interface PresenceRecord {
  visits: Record<number, Visit>;
  /** Those who came by a live search, by the `seq` of their `player.joined`. */
  seekers: Record<number, { since: number; botsAt: number | null }>;
}

interface Task {
  at: number;
  run(): unknown;
}

const tracksPresence = ({ table }: LiveGame): boolean => table.awayAfter !== null && !isOver(table);

function returnPlayer(request: GameRequest<"returnPlayer">): Reply | Promise<Reply> {
  const { seat } = request.input;
  if (request.caller.seat !== seat) throw apiError("forbidden", `Only seat ${seat} can say that it is back.`);
  return commitAndReply(request, { type: "return", seat });
}

class Presence {
  private cached: PresenceRecord | undefined;

  constructor(private readonly game: LiveGame) {
    game.services.connections.onPresence = () => {
      this.recordVisits();
      game.scheduleTimers();
    };
  }

  /** Compares the open connections with the stored visits, so it also notices who was lost in a crash. */
  recordVisits(): void {
    if (!tracksPresence(this.game)) return;
    const { table, meta, services } = this.game;
    const { visits } = this.record;
    const { present } = services.connections;
    let changed = false;
    for (const { seat } of table.players) {
      const by = present.get(seat);
      const open = visits[seat]?.until === null ? visits[seat] : undefined;
      if (by === open?.by) continue;
      visits[seat] = by ? { by, until: null } : { by: (open as Visit).by, until: Date.now() };
      changed = true;
    }
    if (changed) this.save();
    if (meta.liveSearch && table.status === "waiting") services.alarm.scheduleBy(Date.now() + SEEKER_CHECK_MS);
  }

  addSeeker(seat: number, botAfter: number | undefined): void {
    const { status, seatings } = this.game.table;
    if (status !== "waiting") return;
    const now = Date.now();
    this.record.seekers[seatings[seat]?.seq as number] = {
      since: now,
      botsAt: botAfter ? now + botAfter * 1000 : null,
    };
    delete this.record.visits[seat];
    this.save();
    this.game.reconcile();
  }

  /** A closed socket is usually a closed tab, so its seeker makes way at once. A poller may only be between two polls. */
  departedSeats(): number[] {
    if (this.game.table.status !== "waiting") return [];
    return this.seekers().flatMap(({ seat }) => {
      const visit = this.record.visits[seat];
      return visit?.by === "socket" && visit.until !== null ? seat : [];
    });
  }

  nextTask(): Task | undefined {
    const tasks = this.game.table.turn ? this.turnTasks(this.game.table.turn.seat) : this.searchTasks();
    return tasks.filter(({ at }) => Number.isFinite(at)).sort((one, other) => one.at - other.at)[0];
  }

  private turnTasks(seat: number): Task[] {
    const awayAt = awayDeadline(this.game.table, (one) => this.lastPresent(one));
    const othersWait = this.game.services.connections.present.size > 1;
    return [...this.commitAt(awayAt, { type: "away", seat }), ...(othersWait ? this.closeIfSilent(seat) : [])];
  }

  private searchTasks(): Task[] {
    const { table, meta } = this.game;
    const botMayJoin = openSeats(table).some(({ reservedFor }) => !reservedFor) && table.joins < LIMITS.joins;
    const tasks = this.seekers().flatMap(({ seat, since, botsAt }) => {
      const last = Math.max(this.lastPresent(seat), since);
      return [
        ...this.commitAt(last + GRACE_MS, { type: "leave", seat }),
        ...this.commitAt(botMayJoin && last === NOW_PRESENT ? botsAt : null, {
          type: "join",
          player: { bot: "normal" },
        }),
        ...this.closeIfSilent(seat),
      ];
    });
    const isEmpty = meta.liveSearch && attendingPlayers(table).length === 0;
    return [...tasks, ...this.commitAt(isEmpty ? Date.parse(table.updatedAt) + GRACE_MS : null, { type: "cancel" })];
  }

  private commitAt(at: number | null, command: Command): Task[] {
    return at === null ? [] : [{ at, run: () => this.game.commit(command) }];
  }

  private closeIfSilent(seat: number): Task[] {
    const { connections } = this.game.services;
    const at = connections.silentAt(seat, Date.parse(this.game.table.updatedAt));
    return at === null ? [] : [{ at, run: () => connections.dropSilent(seat) }];
  }

  private seekers(): { seat: number; since: number; botsAt: number | null }[] {
    return this.game.table.seatings.flatMap((seating, seat) => {
      const seeker = seating && this.record.seekers[seating.seq];
      return seeker ? [{ ...seeker, seat }] : [];
    });
  }

  private lastPresent(seat: number): number {
    const visit = this.record.visits[seat];
    return visit ? (visit.until ?? NOW_PRESENT) : 0;
  }

  private get record(): PresenceRecord {
    this.cached ??= this.game.services.store.records.get<PresenceRecord>("presence") ?? { visits: {}, seekers: {} };
    return this.cached;
  }

  private save(): void {
    this.game.services.store.records.put("presence", this.record);
  }
}
