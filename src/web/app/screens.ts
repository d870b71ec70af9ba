// Which screen shows, and where its code is.

import { isOver } from "../../engine/table.js";
import type { Session } from "../game/session.js";
import { loading } from "../screens/messages.js";
import type { App, Route, ScreenModule } from "../screens/screen.js";
import { open as openStart } from "../screens/start/start.js";
import { open as openTable } from "../screens/table/table.js";

/** A function is a chunk, which loads on demand. */
export const SCREENS = {
  loading,
  start: { open: openStart },
  table: { open: openTable },
  failed: async () => (await import("../screens/dead-ends.js")).failed,
  membersOnly: async () => (await import("../screens/dead-ends.js")).membersOnly,
  myGames: () => import("../screens/my-games/my-games.js"),
  blocked: () => import("../screens/my-games/blocked-players.js"),
  guestGames: () => import("../screens/my-games/guest-offer.js"),
  joinCode: () => import("../screens/start/join-code.js"),
  sharedScreenSetup: () => import("../screens/shared-screen/setup.js"),
  sharedScreen: () => import("../screens/shared-screen/shared-screen.js"),
  houseRules: () => import("../screens/start/house-rules.js"),
  invite: () => import("../screens/start/invite.js"),
  findOpponent: () => import("../screens/start/find-opponent.js"),
  passAndPlay: () => import("../screens/start/pass-and-play.js"),
  waiting: () => import("../screens/waiting/waiting.js"),
  search: () => import("../screens/waiting/search.js"),
  result: () => import("../screens/result/result.js"),
} satisfies Record<string, ScreenModule | (() => Promise<ScreenModule>)>;

export type ScreenName = keyof typeof SCREENS;

export function screenFor(route: Route, session: Session | null, { config, server }: App): ScreenName {
  if (route.to === "game") return gameScreen(session as Session, config.isSharedScreen);
  if (route.to !== "start") return route.to;
  if (config.isSharedScreen) return "sharedScreenSetup";
  if (config.app !== null) return "myGames";
  // Anonymous games count as on until the server has answered, so the start screen waits for no request.
  return server.anonymousGames ? "start" : "membersOnly";
}

function gameScreen({ failure, playback, credentials, seat }: Session, isSharedScreen: boolean): ScreenName {
  const table = playback.frame?.table;
  if (failure) return "failed";
  if (!table) return "loading";
  if (credentials.sharedScreen || (isSharedScreen && seat === null)) return "sharedScreen";
  if (credentials.searchedAt && (table.round === 0 || seat === null)) return "search";
  if (isOver(table)) return "result";
  return table.status === "waiting" ? "waiting" : "table";
}
