import type { Feature } from "../core/feature.js";
import { CHECKPOINTS, publisherOf } from "../projections/publisher.js";
import { userFirstSeenAt } from "../projections/user.js";
import type { Meta } from "../storage/store.js";

/** Keeps other objects up to date. Each kind has a file in `projections/`. */
export const projections = {
  handlers: {},
  records: { [CHECKPOINTS]: "local" },
  replyTypes: [],
  timer: null,
  afterChange: (game, commit) => publisherOf(game).update(commit !== null),
  afterRewrite: null,
  erase: null,
  rematch: {
    carryOver: (game) => ({
      usersSince: game.table.players.map(({ userId }) => (userId === null ? undefined : userFirstSeenAt(game, userId))),
    }),
    receive: ({ meta }, { usersSince }) => {
      meta.usersSince = usersSince;
    },
  },
} satisfies Feature<Pick<Meta, "usersSince">>;
