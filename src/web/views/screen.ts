import { html, nothing, type TemplateResult } from "lit";
import type { TrashErrorCode } from "../../client/error.js";
import { isOver } from "../../engine/table.js";
import type { Words } from "../../words/en.js";
import type { Placement } from "../placement.js";
import type { Visit } from "../visit.js";
import { leaderboard, unfinishedGames, waitingGames } from "./home.js";
import { button } from "./parts.js";
import type { Scene } from "./scene.js";
import { gatheringView, startView } from "./start.js";
import { tableView } from "./table.js";
import { waitingView } from "./waiting.js";

/** What the element shows, by where the visitor is. `language` goes into an invitation's link. */
export function screenView(visit: Visit, words: Words, language: string, explain: Scene["explain"]): unknown {
  const { session, actions, placement } = visit;
  if (!session) return startScreen(visit, words);
  const { frame, failure, ticket } = session;
  const searchEnded =
    ticket.searchedAt &&
    (failure === "token_invalid" ||
      (frame && frame.table.round === 0 && (session.seat === null || isOver(frame.table))));
  if (searchEnded) return message(words.searchEnded, button(words.newGame, actions.backToStart, "primary next"));
  if (failure) {
    const seatIsGone = failure === "token_invalid" && ticket.token !== undefined;
    return message(inWords(failure, seatIsGone ? null : placement, words), [
      button(words.watchInstead, seatIsGone && actions.watch),
      button(words.backToResult, ticket.previous !== undefined && actions.backToResult),
      button(words.newGame, actions.backToStart, "next"),
    ]);
  }
  if (!frame) return html`<div class="panel" part="panel"><p>${words.loading}</p></div>`;
  const scene = { words, actions, placement, session, frame, moves: session.moves, explain };
  if (frame.table.status !== "waiting") return tableView(scene);
  return waitingView(scene, `${placement.api}/embed/${ticket.gameId}${language === "en" ? "" : `?lang=${language}`}`);
}

/** The line at the top: what has gone wrong, or has happened to the visitor's seat. */
export function alertOf({ session, home, notice, stuck, placement }: Visit, words: Words): string {
  if (stuck || (session?.connection === "offline" && !session.failure)) return words.offline;
  const failure = notice ?? (home?.me ? home.failure : null);
  if (failure) return inWords(failure, session?.ticket.token ? null : placement, words);
  return session?.mishap && !(session.ticket.searchedAt && session.seat === null) ? words.mishaps[session.mishap] : "";
}

function startScreen({ actions, placement, deployment, home, gathering, unfinished }: Visit, words: Words): unknown {
  const mistakes = placement.mistakes.map(
    (mistake) => html`<p class="mistake"><b>${words.forAuthor}</b> <span lang="en">${mistake}</span></p>`,
  );
  if (home?.failure && !home.me) return [mistakes, message(inWords(home.failure, placement, words), nothing)];
  if (!(home ? home.me : deployment.asked)) return html`<div class="panel" part="panel"><p>${words.loading}</p></div>`;
  if (!home && !deployment.anonymousGames) return [mistakes, message(words.membersOnly, nothing)];
  if (gathering > 0) return gatheringView(words, actions, gathering);
  const start = startView(words, actions, placement);
  return html`${mistakes}${home ? waitingGames(words, actions, home) : unfinishedGames(words, actions, unfinished)}${start}${home ? leaderboard(words, home) : nothing}`;
}

function message(text: string, buttons: unknown): TemplateResult {
  return html`<div class="panel" part="panel"><p role="alert">${text}</p><div class="buttons">${buttons}</div></div>`;
}

/** `placement` is null where the visitor acted by a seat's token. */
function inWords(code: TrashErrorCode, placement: Placement | null, words: Words): string {
  if (code === "token_invalid" && placement?.user) return words.signInAgain;
  return words.failures[code] ?? words.failed;
}
