import { html, nothing, type TemplateResult } from "lit/html.js";
import { duration } from "../../../words/phrases.js";
import { button, iconButton } from "../../views/controls.js";
import { shape } from "../../views/drawings.js";
import type { Scene } from "../screen.js";

const URGENT_SECONDS = 10;
const WORTH_SKIPPING = 4;

/** `slider` is the replay's, once the game has ended. */
export function barView(scene: Scene, slider?: unknown): TemplateResult {
  const { app, words, session } = scene;
  const { table } = scene.frame;
  const { playback, chat } = session;
  const isLastTurn = table.turn?.final && !slider;
  const show = (name: "scores" | "chat" | "menu") => () => app.showDialog(app.dialog?.name === name ? null : { name });
  const label = html`${shape("podium")}<span class="unseen">${words.scores}: </span><span>${isLastTurn ? words.lastTurn : words.round({ round: table.round })}</span>`;
  const watching = session.seat === null ? html`<span class="chip">${words.watching}</span>` : nothing;
  return html`<div class="bar" part="bar">
    ${button(label, show("scores"), isLastTurn ? "score loud" : "score")}
    <span class="gap">${slider ?? watching}</span>
    ${playback.backlog >= WORTH_SKIPPING ? iconButton(words.skip, "turn", () => playback.skip(), "primary") : nothing}
    ${clock(scene)}
    ${table.chat === "off" ? nothing : iconButton(words.chat, "chat", show("chat"), chat.hasUnread ? "unread" : "")}
    ${iconButton(words.menu, "menu", show("menu"))}
  </div>`;
}

/** It counts down the server's turn, even while an earlier one is still being shown. */
function clock({ app, words, session }: Scene): TemplateResult | typeof nothing {
  const { turn, timer } = session.latest ?? {};
  const { now } = app.server;
  if (!turn?.deadline || !timer || now === null) return nothing;
  const seconds = Math.max(0, Math.min(Math.ceil((Date.parse(turn.deadline) - now) / 1000), timer.seconds));
  const exact = `${words.timeLeft}: ${duration(words, seconds)}`;
  return html`<span class="chip clock ${seconds <= URGENT_SECONDS ? "loud" : ""}" role="timer" translate="no"
    aria-label=${exact} title=${exact}>${seconds >= 3600 ? words.hours({ hours: Math.floor(seconds / 3600) }) : duration(words, seconds)}</span>`;
}
