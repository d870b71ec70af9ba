import type { Page } from "./context.js";
import { gamePage } from "./game-page.js";
import { gamesPage } from "./games-page.js";
import { leaderboardPage } from "./leaderboard-page.js";
import { overviewPage } from "./overview-page.js";
import { userPage } from "./user-page.js";
import { usersPage } from "./users-page.js";

export function pageFor(params: URLSearchParams): Page {
  if (params.has("overview") || String(params) === "") return overviewPage;
  if (params.has("game")) return gamePage;
  if (params.has("leaderboard")) return leaderboardPage;
  if (params.has("users")) return usersPage;
  if (params.get("user") && !params.has("games")) return userPage;
  return gamesPage;
}
