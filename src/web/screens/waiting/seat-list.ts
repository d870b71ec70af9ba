import { html, nothing, type TemplateResult } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import type { Player } from "../../../contract/types.js";
import { bidiIsolate } from "../../../words/format.js";
import { answerOf } from "../../game/invitations.js";
import { leaveGame } from "../../game/leave.js";
import { noteWithdrawal } from "../../storage/withdrawals.js";
import { iconButton } from "../../views/controls.js";
import { nameplate } from "../../views/player.js";
import type { Scene } from "../screen.js";

const OPEN_SEATS_SHOWN = 3;

export function seatList(scene: Scene): TemplateResult {
  const { app, words, session } = scene;
  const { players, reservations, seatings, rematchOf } = scene.frame.table;
  const removeButton = (seat: number, name: string): unknown => {
    if (!session.host || seat === session.seat) return nothing;
    // Someone else may have the seat by the time of the answer.
    const act = (): unknown =>
      session.latest?.seatings[seat]?.seq === seatings[seat]?.seq && session.host?.removePlayer(seat);
    const question = words.confirmRemove({ name: bidiIsolate(name) });
    return iconButton(words.removeNamed({ name }), "close", () =>
      app.showDialog({ name: "confirm", question, yes: words.remove, act }),
    );
  };
  const withdrawButton = (seat: number, name: string): unknown => {
    if (!session.host) return nothing;
    const question = words.confirmWithdraw({ name: bidiIsolate(name) });
    return iconButton(words.withdrawNamed({ name }), "close", () =>
      app.showDialog({ name: "confirm", question, yes: words.withdrawInvitation, act: () => withdraw(scene, seat) }),
    );
  };
  const shownOpen = players
    .filter(({ status, seat }) => status === "open" && !reservations[seat])
    .slice(0, OPEN_SEATS_SHOWN);
  const item = (player: Player): TemplateResult | typeof nothing => {
    const { seat, status } = player;
    const reserved = reservations[seat];
    // In a rematch every seat is reserved, also that of whoever asked for it.
    const isInvitee = reserved && (status !== "active" || (rematchOf === null && seat !== session.seat));
    const answer = isInvitee
      ? html`<small>${words.invitationAnswers[answerOf(session.credentials.gameId, player)]}</small>`
      : nothing;
    if (status === "active")
      return html`<li>${nameplate(words, session, player)} ${answer}${removeButton(seat, player.name ?? "")}</li>`;
    if (!reserved) return shownOpen.includes(player) ? html`<li class="open">${words.openSeat}</li>` : nothing;
    const name = reserved.name ?? words.reservedSeat;
    return html`<li class="open"><bdi class="name">${name}</bdi>
      ${answer}${status === "open" ? withdrawButton(seat, name) : nothing}</li>`;
  };
  return html`<ul class="seats">${players.map(item)}</ul>`;
}

/** Takes back an invitation, unless it has been answered meanwhile. */
async function withdraw(scene: Scene, seat: number): Promise<void> {
  const { host, latest, credentials } = scene.session;
  if (!host || latest?.players[seat]?.status !== "open") return;
  // Closing the last other seat would end the game as well, but every list would then say that they had declined.
  if (latest.players.filter(({ status }) => status !== "closed").length <= LIMITS.minSeats && !latest.rematchOf) {
    if (await leaveIfWaiting(scene)) goBack(scene);
    return;
  }
  await host.removePlayer(seat);
  noteWithdrawal(credentials.gameId, seat);
}

/** Gives up the visitor's seat. Returns false if the game started just before. */
export async function leaveIfWaiting({ app, session }: Scene): Promise<boolean> {
  const { credentials } = session;
  session.leaving = true;
  let hasLeft = false;
  try {
    hasLeft = await leaveGame(app.trash, { ...credentials, creator: session.host !== null }, true);
  } finally {
    session.leaving = hasLeft;
  }
  if (hasLeft) app.seats.removeUnfinished(credentials.gameId);
  return hasLeft;
}

/** To the start screen, or where the page names the game, to watching it. */
export function goBack({ app, session }: Scene): void {
  const { gameId, winners } = session.credentials;
  const isPrivate = session.latest?.visibility === "private";
  if (app.toStart) app.toStart();
  else app.go({ to: "game", credentials: { gameId, winners, ...(isPrivate && { unseated: "out" }) } });
}
