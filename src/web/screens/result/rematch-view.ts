import { html, nothing } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import type { GameEvent } from "../../../contract/types.js";
import { activePlayers } from "../../../engine/table.js";
import { bidiIsolate } from "../../../words/format.js";
import type { Words } from "../../../words/words.js";
import { seatNoticeOf } from "../../game/seat-notice.js";
import { button } from "../../views/controls.js";
import { nameList } from "../../views/lists.js";
import { toggle } from "../../views/toggle.js";
import { backButton } from "../messages.js";
import type { Scene } from "../screen.js";
import { nextGameButton } from "../table/next-game.js";
import type { Rematch } from "./rematch.js";

/** Who has answered what, and the visitor's choices. */
export function rematchView(scene: Scene, rematch: Rematch): unknown {
  const { app, words, session } = scene;
  const buttons = rematchButtons(scene, rematch);
  const isOpen =
    scene.frame.table.rematchId === null || (rematch.offer !== "deleted" && rematch.offer?.status === "waiting");
  const askBack = rematch.removed.map(({ seat, name }) =>
    toggle(words.inviteBack({ name: bidiIsolate(name ?? "") }), !rematch.unwanted.has(seat), (isWanted) => {
      rematch.unwanted[isWanted ? "delete" : "add"](seat);
      app.view.update();
    }),
  );
  const isDeadEnd = buttons === null && session.seat !== null && scene.frame.table.rematch !== "off";
  const hasAnswered =
    rematch.offer !== "deleted" && rematch.offer && rematch.offer.players[session.seat ?? -1]?.status !== "open";
  // A live rematch may start at any moment, so whoever has asked for it withdraws before they go.
  const isCommitted =
    isOpen && hasAnswered && buttons !== null && session.seat !== null && scene.frame.table.awayAfter !== null;
  const ways = isCommitted
    ? nothing
    : [nextGameButton(app, session), backButton(app, isDeadEnd ? "primary" : "", isDeadEnd)];
  return html`<p class="offer" role="status">${answers(scene, rematch) || nothing}</p>${isOpen && !hasAnswered ? askBack : nothing}
    <div class="buttons">${buttons}${ways}</div>`;
}

/** Null where no rematch can be had. */
function rematchButtons({ app, words, session }: Scene, rematch: Rematch): unknown[] | null {
  const { seat, playback, latest } = session;
  const { offer, hasRivals } = rematch;
  const join = (): unknown => app.run(() => rematch.join());
  const answer = (how: "decline" | "withdraw" | "start") => () => app.run(() => rematch.answer(how));
  const goThere = [button(words.goToRematch, () => rematch.open(), "primary")];
  if (latest?.rematchId === null) {
    const mayAsk =
      seat !== null && hasRivals && latest.rematch !== "off" && seatNoticeOf(playback.log, seat, true) !== "removed";
    return mayAsk ? [button(words.rematch, join, "primary")] : null;
  }
  if (latest?.rematch !== "agreed") return goThere;
  if (offer === null) return [];
  if (offer === "deleted" || (offer.status === "cancelled" && offer.round === 0)) return null;
  const status = offer.players[seat ?? -1]?.status;
  if (status === "closed") return null;
  if (offer.status !== "waiting" || seat === null) return goThere;
  if (status === "open")
    return [button(words.accept, hasRivals && join, "primary"), button(words.decline, answer("decline"))];
  const canStart = activePlayers(offer).length >= LIMITS.minSeats;
  return [
    button(words.startWithout, canStart && answer("start"), "primary"),
    button(words.withdrawFromRematch, answer("withdraw")),
  ];
}

export function answers({ words, session, frame: { table } }: Scene, { offer, events }: Rematch): string {
  if (offer === null) return "";
  if (offer === "deleted") return words.noRematch;
  const nameOf = (seat: number): string | null | undefined => table.players[seat]?.name;
  const refusals = whoRefused(events, nameOf, session.youSeat, words);
  const own = offer.players[session.seat ?? -1]?.status;
  if (offer.status === "playing" && own === "active") return words.rematchUnderWay;
  if (offer.status === "cancelled" && offer.round === 0) return `${refusals} ${words.noRematch}`.trim();
  if (offer.status !== "waiting") return own === "closed" ? words.startedWithoutYou : "";
  const others = offer.players.filter(({ seat, bot }) => seat !== session.seat && !bot);
  const [ready, silent] = ["active", "open"].map((wanted) =>
    nameList(
      words,
      others.map(({ seat, status }) => (status === wanted ? nameOf(seat) : null)),
    ),
  );
  const isUnanswered = own !== "active" && own !== "closed";
  return [
    ready ? words.wantRematch({ names: ready }) : isUnanswered && words.rematchQuestion,
    silent && words.yetToAnswer({ names: silent }),
    refusals,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Someone who withdraws has taken their seat first. */
export function whoRefused(
  events: readonly GameEvent[],
  nameOf: (seat: number) => string | null | undefined,
  youSeat: number | null,
  words: Words,
): string {
  const seatsOf = (type: "player.left" | "seat.declined"): number[] =>
    events.flatMap((event) => (event.type === type ? event.seat : []));
  const [closed, left] = [seatsOf("seat.declined"), seatsOf("player.left")];
  const others = closed.filter((seat) => seat !== youSeat);
  const declined = nameList(words, others.filter((seat) => !left.includes(seat)).map(nameOf));
  const withdrew = nameList(words, others.filter((seat) => left.includes(seat)).map(nameOf));
  const own =
    youSeat !== null && closed.includes(youSeat) && (left.includes(youSeat) ? words.youWithdrew : words.youDeclined);
  return [own, declined && words.declinedBy({ names: declined }), withdrew && words.withdrawnBy({ names: withdrew })]
    .filter(Boolean)
    .join(" ");
}
