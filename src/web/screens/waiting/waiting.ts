import { html, nothing, type TemplateResult } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import { attendingPlayers } from "../../../engine/attendance.js";
import { activePlayers, openSeats } from "../../../engine/table.js";
import { randomHex } from "../../../platform/random-hex.js";
import { bidiIsolate } from "../../../words/format.js";
import { CurrentCode } from "../../game/current-code.js";
import type { Session } from "../../game/session.js";
import { isWatcher } from "../../game/watcher.js";
import type { SeatCredentials } from "../../storage/seats.js";
import { button } from "../../views/controls.js";
import inlineStyles from "../../views/inline.css";
import { nameList } from "../../views/lists.js";
import { isOnline } from "../../views/player.js";
import { backButton, panel } from "../messages.js";
import { type App, type Scene, type Screen, sceneOf } from "../screen.js";
import { addBotButton } from "./add-bot.js";
import { invitationView } from "./invitation.js";
import { inviterAmong, joinForm } from "./join-form.js";
import { goBack, leaveIfWaiting, seatList } from "./seat-list.js";
import ownStyles from "./waiting.css";

export const styles = inlineStyles + ownStyles;

export function open(app: App, session: Session): Screen {
  const code = new CurrentCode(session, () => app.view.update());
  return { render: () => panel(app, waitingView(sceneOf(app, session), code)) };
}

function waitingView(scene: Scene, code: CurrentCode): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  const isSeated = table.players[session.seat ?? -1]?.status === "active";
  const people = attendingPlayers(table);
  const isNewcomer = !isSeated && !session.credentials.unseated && !isWatcher(session);
  const inviter = inviterAmong(table.players);
  let title = words.waitingForPlayers;
  if (isNewcomer) title = inviter ? words.invitationTitle({ name: bidiIsolate(inviter) }) : words.joinGame;
  if (table.rematchOf !== null) title = words.rematch;
  const absent = people.filter((player) => player.seat !== session.seat && isOnline(session, player) === false);
  const open = openSeats(table).length;
  const waitsForHost = open > 1 && session.host === null && table.lobby === null && table.rematchOf === null;
  const reasons = [
    isSeated && (waitsForHost ? words.hostStarts : words.startsWhenFull({ count: open })),
    absent.length > 0 &&
      words.absentPlayers({
        names: nameList(
          words,
          absent.map(({ name }) => name),
        ),
      }),
  ];
  return html`<h2>${title}</h2>${isSeated ? seatedControls(scene, code) : joinControls(scene)}
    <p role="status">${reasons.filter(Boolean).join(" ") || nothing}</p>
    ${app.notifications?.offer(session)}${seatList(scene)}${button(words.howToPlay, () => app.showDialog({ name: "rules" }), "link")}`;
}

function seatedControls(scene: Scene, code: CurrentCode): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  const { host, client } = session;
  const isRematch = table.rematchOf !== null;
  const starter = host ?? (isRematch && client);
  const hasFreeSeat = openSeats(table).some(({ reservedFor }) => !reservedFor);
  const leave = async (): Promise<unknown> => (await leaveIfWaiting(scene)) && goBack(scene);
  const endsItForOthers = host && !isRematch && attendingPlayers(table).length > 1;
  const askToLeave = (): void =>
    app.showDialog({ name: "confirm", question: words.confirmLeave, yes: words.leave, act: leave });
  const canStart = activePlayers(table).length >= LIMITS.minSeats;
  return html`${hasFreeSeat ? invitationView(scene, code) : nothing}
    <div class="buttons">
      ${hasFreeSeat ? addBotButton(scene) : nothing}
      ${button(isRematch ? words.startWithout : words.startNow, starter && canStart && (() => app.run(() => starter.startGame())))}
      ${button(words.leave, endsItForOthers ? askToLeave : () => app.run(leave))}${backButton(app)}
    </div>`;
}

function joinControls(scene: Scene): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  const { credentials, client } = session;
  if (session.seat !== null) {
    const decline = async (): Promise<void> => {
      await client.declineSeat();
      goBack(scene);
    };
    return html`<div class="buttons">
      ${button(words.accept, () => app.run(() => client.joinGame({ entropy: randomHex(16) })), "primary autofocus")}
      ${button(words.decline, () => app.run(decline))}${backButton(app)}
    </div>`;
  }
  if (openSeats(table).every(({ reservedFor }) => reservedFor))
    return html`<p>${words.errors.seat_reserved}</p>${backButton(app)}`;
  if (isWatcher(session)) return html`${backButton(app)}`;
  const takeSeat = (name?: string): Promise<SeatCredentials> =>
    app.newGames.join({ ...credentials, token: undefined }, name);
  return html`${joinForm(app, inviterAmong(table.players), takeSeat)}${backButton(app)}`;
}
