import type { Backup, Restored } from "../../../contract/types.js";
import type { GameState } from "../../../engine/state.js";
import { ApiError, GAME_NOT_FOUND, toFault } from "../../../platform/api-error.js";
import { json, NO_CONTENT, type Reply } from "../../../platform/calls.js";
import { logFault } from "../../../platform/log.js";
import { settingsOf } from "../../../platform/settings.js";
import { CLOSE_NORMAL } from "../../../platform/sockets.js";
import type { Call, RematchRequest } from "../../calls.js";
import { validateNewGame } from "../../new-game.js";
import { provesHost } from "../auth/tokens.js";
import { CLOSE_DELETED } from "../connections/connections.js";
import { admit } from "../core/admit.js";
import type { LiveGame } from "../core/feature.js";
import { GameCore } from "../core/game-core.js";
import type { Services } from "../core/services.js";
import { FEATURES } from "../features/index.js";
import { expiryOf } from "../features/retention.js";
import { publisherOf, storedCheckpoints } from "../projections/publisher.js";
import type { Meta } from "../storage/store.js";
import { backUp, isLater, validateBackup, writeBackup } from "./backup.js";
import { creationReply, replayCreation, storeNewGame, storeRematch } from "./create.js";
import { prepareNewGame } from "./prepare.js";
import { type Removal, Tombstones } from "./tombstones.js";

/** Which game an object holds, if any: it creates, loads, deletes and restores it. */
export class Lifecycle {
  private game: GameCore | null = null;
  private readonly tombstones: Tombstones;

  constructor(private readonly services: Services) {
    this.tombstones = new Tombstones(services);
  }

  /** Does what waking needs, and gives the game. Null if there is none, or retention has just deleted it. */
  wake(): LiveGame | null {
    this.tombstones.resume();
    const game = this.game ?? this.load();
    if (!game) return null;
    if ((expiryOf(game) ?? Number.POSITIVE_INFINITY) > Date.now()) return this.game ?? this.start(game);
    this.remove(game.meta);
    return null;
  }

  require(): LiveGame {
    const game = this.wake();
    if (!game) throw new ApiError(GAME_NOT_FOUND);
    return game;
  }

  async create(call: Call<"createGame">): Promise<Reply> {
    if (this.wake()) return replayCreation(this.require(), call);
    const { env } = this.services;
    const checked = await prepareNewGame(
      env,
      call,
      validateNewGame(call.input, call.principal, settingsOf(env).allowLoopback),
    );
    // A retry may have created it meanwhile.
    if (this.wake()) return replayCreation(this.require(), call);
    const { meta, state, reply } = storeNewGame(this.services, call, checked);
    return creationReply(this.start(this.newCore(meta, state)), reply);
  }

  /** Gives the game that is here if an earlier call has opened it. */
  createRematch(request: RematchRequest): LiveGame {
    const earlier = this.wake();
    if (earlier) return earlier;
    const { meta, state } = storeRematch(this.services, FEATURES, request);
    return this.start(this.newCore(meta, state));
  }

  delete(call: Call): Reply {
    const meta = this.requireMeta();
    // The host is known without the log, so a damaged game can be deleted. `admit` gives anyone else their refusal.
    if (!provesHost(meta, call)) admit(this.require(), call);
    this.remove(meta);
    return NO_CONTENT;
  }

  /** The Worker has checked the admin key, here and for `restore`. */
  backUp(id: string): Reply {
    try {
      // Waking adds a game from an older release to the directory.
      this.wake();
    } catch (error) {
      // A damaged game is saved all the same.
      logFault(toFault(error), { during: "backup", gameId: id });
    }
    return json(200, backUp(this.services.store, this.requireMeta()));
  }

  restore(id: string, given: Backup): Reply {
    const { store, outbox } = this.services;
    const backup = validateBackup(given, id);
    const here = store.meta();
    if (here && !isLater(backup, store, here)) return json<Restored>(200, { id, version: store.log.version });
    this.tombstones.replace(here && this.removalOf(here, true), backup.meta, () => writeBackup(store, backup));
    this.close(CLOSE_NORMAL, "The game was restored. Connect again.");
    this.wake();
    outbox.deliverDue();
    return json<Restored>(201, { id, version: backup.events.length });
  }

  private load(): GameCore | null {
    const meta = this.services.store.meta();
    return meta && this.newCore(meta);
  }

  private newCore(meta: Meta, created?: GameState): GameCore {
    return new GameCore(meta, this.services, FEATURES, created);
  }

  /** A deploy may have changed the settings while the game slept. */
  private start(game: GameCore): LiveGame {
    this.services.connections.closeWithoutKey(settingsOf(this.services.env));
    game.reconcile();
    this.game = game;
    return game;
  }

  private remove(meta: Meta): void {
    this.tombstones.deleteGame(this.removalOf(meta, false));
    this.close(CLOSE_DELETED, "The game was deleted.");
  }

  private close(code: number, reason: string): void {
    if (this.game) this.game.isClosed = true;
    this.game = null;
    this.services.connections.closeAll(code, reason);
  }

  private requireMeta(): Meta {
    const meta = this.services.store.meta();
    if (!meta) throw new ApiError(GAME_NOT_FOUND);
    return meta;
  }

  private removalOf(meta: Meta, isReplaced: boolean): Removal {
    const { env, store } = this.services;
    const removed = { env, meta, isReplaced, timestamp: new Date(Date.now()).toISOString() };
    try {
      const game = this.game ?? this.newCore(meta);
      const publisher = publisherOf(game);
      publisher.update();
      return { ...removed, game, checkpoints: publisher.checkpoints };
    } catch {
      return { ...removed, game: null, checkpoints: storedCheckpoints(store, meta) };
    }
  }
}
