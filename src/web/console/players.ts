import { html, nothing, type TemplateResult } from "lit/html.js";
import { isOver, playerAt } from "../../engine/table.js";
import { bidiIsolate } from "../../words/format.js";
import type { Confirmation, Context } from "./context.js";
import { actionButton } from "./controls.js";
import type { FollowedGame } from "./followed-game.js";
import { playerLink } from "./links.js";
import { type Occupant, occupantOf } from "./seats.js";

function occupantAt({ game, reservations }: FollowedGame, seat: number): Occupant | null {
  return occupantOf({ ...playerAt(game, seat), reservedFor: reservations[seat] ?? null });
}

export function playerItem(context: Context, live: FollowedGame, seat: number): TemplateResult {
  const { client, game } = live;
  const player = playerAt(game, seat);
  const occupant = occupantAt(live, seat);
  if (!occupant) return html`<li>${player.status === "open" ? "Open seat" : "Closed seat"}</li>`;

  const { name, userId, invitation } = occupant;
  // Before the start, a seat may change hands while the dialog is open.
  const requireSameOccupant = (): void => {
    const current = occupantAt(live, seat);
    if (current?.name !== name || current.userId !== userId)
      throw new Error(`Nothing was changed, as ${bidiIsolate(name)} is no longer in that seat.`);
  };
  const rename: Confirmation = {
    question: `Rename ${bidiIsolate(name)}? The old name goes from this game's history too.`,
    inputLabel: "New name",
    confirmLabel: "Rename",
    run: (answer) => {
      requireSameOccupant();
      return client.renamePlayer(seat, { name: answer });
    },
    successMessage: "The player is renamed.",
  };
  const remove: Confirmation = {
    question: `Remove ${bidiIsolate(name)} from this game?`,
    confirmLabel: "Remove",
    run: () => {
      requireSameOccupant();
      return client.removePlayer(seat);
    },
    successMessage: "The player is removed.",
  };
  const canRemove = !isOver(game) && (player.status === "active" || invitation === "invited");
  return html`<li>
    <span>${playerLink(game, name, userId)} · ${invitation ?? player.status}</span>
    <span class="actions">
      ${(player.name ?? player.reservedFor?.name) ? actionButton(context, "Rename player", rename, name) : nothing}
      ${canRemove ? actionButton(context, "Remove player", remove, name) : nothing}
    </span>
  </li>`;
}
