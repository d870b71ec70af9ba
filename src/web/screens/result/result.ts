import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Verdict, verifyGame } from "../../../engine/verify.js";
import { bidiIsolate } from "../../../words/format.js";
import { narrate } from "../../../words/narrate.js";
import { withDistinctNames } from "../../game/names.js";
import type { Session } from "../../game/session.js";
import { wasWithdrawn } from "../../storage/withdrawals.js";
import { button } from "../../views/controls.js";
import { shape } from "../../views/drawings.js";
import toggleStyles from "../../views/toggle.css";
import { backButton, panel } from "../messages.js";
import { type App, type Scene, type Screen, sceneOf } from "../screen.js";
import { scoreboard } from "../table/scoreboard.js";
import { tableView } from "../table/table.js";
import { type Highlight, highlightsOf } from "./highlights.js";
import { Rematch } from "./rematch.js";
import { rematchView, whoRefused } from "./rematch-view.js";
import { Replay } from "./replay.js";
import { replayButtons, replaySlider } from "./replay-controls.js";
import ownStyles from "./result.css";

export const styles = toggleStyles + ownStyles;

export function open(app: App, session: Session): Screen {
  const { table } = sceneOf(app, session).frame;
  if (table.round === 0) return { render: () => neverDealtView(sceneOf(app, session)) };

  const { playback } = session;
  const replay = new Replay(
    playback,
    () => app.view.pace(),
    (frame) => (frame ? app.narrate(frame) : app.view.update()),
  );
  const rematch = new Rematch(app, session);
  const verdict = verifyGame({ format: 1, events: playback.log });
  const highlights = highlightsOf(playback.log, table.rules);
  return {
    get frame() {
      return replay.frame && withDistinctNames(replay.frame);
    },
    render() {
      const scene = sceneOf(app, session, this.frame ?? undefined);
      const slider = replaySlider(scene, replay);
      if (replay.frame) return tableView(scene, { slider, footer: replayButtons(scene, replay) });
      return tableView(scene, { slider, overlay: resultView(scene, { replay, rematch, verdict, highlights }) });
    },
    onFrame: () => rematch.follow(),
    close() {
      replay.stop();
      rematch.close();
    },
  };
}

interface Result {
  replay: Replay;
  rematch: Rematch;
  verdict: Verdict;
  highlights: Highlight[];
}

function resultView(scene: Scene, { replay, rematch, verdict, highlights }: Result): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  const { ending } = session.playback;
  const isWin = table.winner !== null && (table.winner === session.seat || session.youSeat === null);
  const fair = verdict.valid && verdict.sandbox ? words.knownCards : words.verified;
  const highlight = ({ kind, seat, count, version }: Highlight): unknown => {
    const text = words.highlights[kind]({ name: bidiIsolate(table.players[seat]?.name ?? ""), count });
    return button(html`${shape("play")}<span>${text}</span>`, () => replay.playFrom(version), "highlight");
  };
  // The focus goes to the result and not to a button, so a key that is still held starts nothing.
  return html`<div class="result ${isWin ? "won" : ""}" part="result">
    <div class="verdict">${app.notice}<h2 tabindex="-1" data-focus>${ending && narrate(ending, table, words, session.youSeat)}</h2>${tally(scene)}</div>
    <div class="choices">${rematchView(scene, rematch)}</div>
    <div class="details">
      ${scoreboard(scene)}${highlights.map(highlight)}
      ${button(html`${shape("play")}<span>${words.watchReplay}</span>`, () => replay.toggle(), "highlight")}
      <p class="proof">${verdict.valid ? `✓ ${fair}` : `✗ ${words.notVerified}`}</p>
    </div>
  </div>`;
}

/** Wins by seat, over this game and the rematches that led to it. */
export function tally({ words, session: { credentials }, frame: { table } }: Scene): TemplateResult | typeof nothing {
  const winners = Object.values({ ...credentials.winners, [credentials.gameId]: table.winner }).filter(
    (seat) => seat !== null,
  );
  if (winners.length < 2) return nothing;
  const seated = table.players.filter(({ name }) => name !== null);
  const entries = seated.flatMap(({ seat, name }) => {
    const wins = winners.filter((winner) => winner === seat).length;
    return wins > 0 || seated.length <= 3 ? html`<li><b>${words.formatNumber(wins)}</b> <bdi>${name}</bdi></li>` : [];
  });
  return html`<ul class="tally" aria-label=${words.gamesWon}>${entries}</ul>`;
}

export function neverDealtView({ app, words, session, frame: { table } }: Scene): TemplateResult {
  const { credentials, playback, youSeat } = session;
  const nameOf = (seat: number): string => table.reservations[seat]?.name ?? words.reservedSeat;
  const answers = playback.log.filter(
    (event) => event.type !== "seat.declined" || !wasWithdrawn(credentials.gameId, event.seat),
  );
  const { rematchOf } = table;
  const back = rematchOf !== null && (() => app.go({ to: "game", credentials: { ...credentials, gameId: rematchOf } }));
  return panel(
    app,
    html`<div class="never-dealt" part="result">
      <h2 tabindex="-1" data-focus>${rematchOf ? words.noRematch : words.events.cancelled}</h2><p>${whoRefused(answers, nameOf, youSeat, words)}</p>
      <div class="buttons">${button(words.backToResult, back)}${backButton(app, "primary", true)}</div>
    </div>`,
  );
}
