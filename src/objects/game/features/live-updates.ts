import { ANYONE, isOutsider } from "../auth/caller.js";
import { identifyAgain } from "../auth/tokens.js";
import { type Feature, type GameCommit, isOnlyPlay, type LiveGame } from "../core/feature.js";

/** Sends each commit to the open sockets, streams and held polls, and tells the sockets when a poller has gone. */
export const liveUpdates = {
  handlers: {},
  records: {},
  replyTypes: [],
  timer: {
    dueAt: ({ services }) => services.connections.nextOfflineAt,
    run: ({ services }) => services.connections.markOffline(),
  },
  afterChange,
  afterRewrite: null,
  erase: null,
  rematch: null,
} satisfies Feature;

function afterChange(game: LiveGame, commit: GameCommit | null): void {
  const { connections } = game.services;
  const onlyPlay = isOnlyPlay(commit);
  // Anything else may have moved a seat or replaced a token.
  if (!onlyPlay) connections.recheck((caller) => identifyAgain(game, caller));
  if (commit) connections.sendCommit(game, commit, commit.sender);
  // After the commit, so that a player who is removed hears why.
  if (!onlyPlay && game.table.visibility === "private")
    connections.closeWhere((caller) => isOutsider(game.table, identifyAgain(game, caller) ?? ANYONE));
}
