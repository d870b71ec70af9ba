import { html, nothing, type TemplateResult } from "lit/html.js";
import { TrashError } from "../../client/error.js";
import type { GameClient } from "../../client/game-client.js";
import type { GameEvent } from "../../contract/types.js";
import { GAME_ID } from "../../contract/vocabulary.js";
import { isOver } from "../../engine/table.js";
import { chatSection } from "./chat.js";
import type { Confirmation, Context, Page } from "./context.js";
import { actionButton } from "./controls.js";
import { FollowedGame } from "./followed-game.js";
import { gameForm } from "./game-form.js";
import { linkTo } from "./links.js";
import { playerItem } from "./players.js";
import { webhookItem } from "./webhooks.js";

const DOWNLOAD_MS = 60_000;

export const gamePage: Page = async (context, params, signal) => {
  const id = params.get("game") ?? "";
  const notFound = (): TemplateResult =>
    html`<h2 tabindex="-1">No such game</h2><p>No game has this id. It may be mistyped, or the game is deleted.</p>${gameForm(id)}`;
  if (!GAME_ID.test(id)) return notFound;
  const client = context.trash.game(id);
  const game = await client.getGame().catch((error) => {
    if (!(error instanceof TrashError && ["internal_error", "game_not_found"].includes(error.code))) throw error;
    return error;
  });
  if (game instanceof TrashError && game.code === "game_not_found") return notFound;
  if (game instanceof TrashError)
    return () =>
      html`<h2 tabindex="-1">Game</h2><p>${game.message}</p>${deleteButton(context, id, () => client.deleteGame())}`;

  const live = await FollowedGame.open(context, client, game, signal);
  return () => (live.isDeleted ? notFound() : gameView(context, live));
};

function gameView(context: Context, live: FollowedGame): TemplateResult {
  const { client, game, webhooks, events } = live;
  const cancel: Confirmation = {
    question: "End this game with no winner?",
    confirmLabel: "Cancel the game",
    run: () => client.cancelGame(),
    successMessage: "The game is cancelled.",
  };
  // Before the deal, the element would offer the operator a seat.
  const table =
    game.round > 0
      ? html`<trash-game game-id=${game.id} watch-token=${live.watchToken ?? ""} pace="0"></trash-game>`
      : nothing;
  return html`<h2 tabindex="-1">Game</h2>
    <p><code>${game.id}</code> · ${game.status} · ${game.app ?? "no app"}</p>
    ${game.rematchId ? html`<a href=${linkTo({ game: game.rematchId })}>Open its rematch</a>` : nothing}
    ${table}
    <h3>Players</h3>
    <ul aria-label="Players">${game.players.map(({ seat }) => playerItem(context, live, seat))}</ul>
    <div class="actions">
      ${isOver(game) ? nothing : actionButton(context, "Cancel game", cancel)}
      ${deleteButton(context, game.id, () => live.delete())}
    </div>
    ${chatSection(context, live)}
    <h3>Webhooks</h3>
    ${webhooks.length > 0 ? html`<ul>${webhooks.map((webhook) => webhookItem(context, client, webhook))}</ul>` : html`<p>None.</p>`}
    <h3>Events, newest first</h3>
    <ol class="events" tabindex="0" aria-label="Events">${events.toReversed().map(eventItem)}</ol>
    <button class="quiet" @click=${() => downloadLog(client).catch(context.showError)}>Download the whole log</button>`;
}

/** A plain link would send no key, which a private game needs. */
async function downloadLog(client: GameClient): Promise<void> {
  const file = new Blob([JSON.stringify(await client.exportGame())], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `trash-${client.id}.json`;
  link.click();
  // Safari reads the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

function eventItem({ seq, at, type, ...fields }: GameEvent): TemplateResult {
  return html`<li><b>${seq} ${type}</b><small>${new Date(at).toLocaleString()}</small><code>${JSON.stringify(fields)}</code></li>`;
}

function deleteButton(context: Context, id: string, deleteGame: () => Promise<void>): TemplateResult {
  return actionButton(context, "Delete game", {
    question: "Delete this game, with its log and webhooks? It leaves every list and total. This cannot be undone.",
    confirmLabel: "Delete",
    run: async () => {
      await deleteGame();
      context.deletedGames.add(id);
    },
    successMessage: "The game is deleted.",
    redirectTo: context.lastList,
  });
}
