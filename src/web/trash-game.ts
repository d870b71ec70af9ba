import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { ChatMessage } from "../contract/types.js";
import { toGame } from "../engine/document.js";
import { isOver } from "../engine/table.js";
import { cs } from "../words/cs.js";
import type { Words } from "../words/en.js";
import { en } from "../words/en.js";
import { isolated, narrate, promptFor } from "../words/narrate.js";
import { showMotion } from "./motion.js";
import { withDistinctNames } from "./names.js";
import { placementOf, userOfToken } from "./placement.js";
import type { Frame } from "./playback.js";
import type { Session } from "./session.js";
import cardStyles from "./styles/cards.css";
import companyStyles from "./styles/company.css";
import controlStyles from "./styles/controls.css";
import tableStyles from "./styles/table.css";
import { said } from "./views/chat.js";
import { alertOf, movesOf, screenView } from "./views/screen.js";
import { Visit } from "./visit.js";

const LINES_SPOKEN = 8;
const TICK_MS = 500;

/** `<trash-game>`: its attributes, its events and its focus. */
export class TrashGame extends LitElement {
  static override styles = [controlStyles, cardStyles, tableStyles, companyStyles].map(unsafeCSS);
  static override properties = {
    api: {},
    gameId: { attribute: "game-id" },
    token: {},
    lobby: {},
    app: {},
    userToken: { attribute: "user-token" },
    lang: {},
    pace: {},
  };

  api: string | null = null;
  gameId: string | null = null;
  token: string | null = null;
  lobby: string | null = null;
  app: string | null = null;
  userToken: string | null = null;
  pace: string | null = null;

  #visit: Visit | null = null;
  #spoken: { text: string }[] = [];
  #animated: Frame | null = null;
  #announced = "";
  #focusedFor = "";
  /** The visitor's last click or key was in here, so the focus is ours to move. */
  #engaged = false;
  #attached = new AbortController();

  override connectedCallback(): void {
    super.connectedCallback();
    this.#attached = new AbortController();
    const { signal } = this.#attached;
    const notice = (event: Event): void => {
      this.#engaged = event.composedPath().includes(this);
    };
    for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, notice, { signal, capture: true });
    const ticking = setInterval(() => {
      const session = this.#visit?.session;
      const table = session?.playback.frame?.table;
      if (table?.turn?.deadline || table?.status === "waiting" || session?.chat.heard.length) this.requestUpdate();
    }, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#attached.abort();
    this.#visit?.close();
    this.#visit = null;
  }

  get #language(): string {
    const tag = this.lang || this.closest<HTMLElement>("[lang]")?.lang || document.documentElement.lang;
    return /^cs\b/i.test(tag) ? "cs" : "en";
  }

  get #words(): Words {
    return this.#language === "cs" ? cs : en;
  }

  get #pace(): number {
    const pace = Number.parseFloat(this.pace ?? "");
    return pace >= 0 ? Math.min(pace, 5) : 1;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.isConnected) return;
    const visit = this.#visit;
    // A fresh token for the same user is picked up by itself, unless the old one has already failed.
    const failed = visit?.session?.failure ?? visit?.home?.failure;
    const newUser = changed.has("userToken") && (failed || userOfToken(this.userToken) !== visit?.placement.user?.id);
    if (visit && !newUser && !["api", "gameId", "token", "lobby", "app"].some((name) => changed.has(name))) return;
    visit?.close();
    const placement = placementOf(this);
    for (const mistake of placement.mistakes) console.error(`<trash-game>: ${mistake}`);
    this.#visit = new Visit(placement, {
      pace: () => this.#pace,
      onChange: () => this.requestUpdate(),
      onFrame: (frame) => this.#onFrame(frame),
      onChat: (message) => this.#onChat(message),
    });
  }

  protected override render(): TemplateResult | typeof nothing {
    const visit = this.#visit;
    if (!visit) return nothing;
    const words = this.#words;
    return html`<div class="felt ${visit.busy ? "busy" : ""}" lang=${this.#language} role="group" aria-label=${words.title}>
      <div class="alert" role="alert">${alertOf(visit, words) || nothing}</div>
      ${screenView(visit, words, this.#language)}
      <div class="unseen" role="log">${repeat(
        this.#spoken,
        (line) => line,
        ({ text }) => html`<p>${text}</p>`,
      )}</div>
    </div>`;
  }

  protected override updated(): void {
    const session = this.#visit?.session;
    const frame = session?.frame ?? null;
    if (frame?.stepped && frame !== this.#animated) showMotion(this.renderRoot, frame.event, this.#pace);
    this.#animated = frame;

    // Enter alone plays a whole game, as the focus goes to the likeliest next step.
    const target = this.renderRoot.querySelector<HTMLElement>("[data-focus]");
    const { table } = session?.playback.frame ?? {};
    const moment = `${session?.ticket.gameId} ${session?.seat} ${session?.failure} ${table?.turn ? table.version : table?.status}`;
    if (!target || moment === this.#focusedFor) return;
    this.#focusedFor = moment;
    const focused = this.shadowRoot?.activeElement;
    if (this.#engaged && (!focused || focused.matches(".spot"))) {
      target.focus({ preventScroll: !focused?.matches(":focus-visible") });
    }
  }

  #speak(...lines: string[]): void {
    this.#spoken = [...this.#spoken, ...lines.filter(Boolean).map((text) => ({ text }))].slice(-LINES_SPOKEN);
    this.requestUpdate();
  }

  #onChat(message: ChatMessage): void {
    const session = this.#visit?.session;
    const name = isolated(session?.frame?.table.players[message.seat]?.name ?? "");
    this.#speak(session?.chat.fresh.includes(message) ? `${name}: ${said(message, this.#words)}` : "");
  }

  #onFrame(frame: Frame): void {
    const { table, event } = frame;
    const session = this.#visit?.session as Session;
    const moves = movesOf(session);
    this.#speak(
      narrate(event, withDistinctNames(frame).table, this.#words),
      moves.length > 0 ? promptFor(moves, table, this.#words) : "",
    );

    const { gameId } = session.ticket;
    const news = `${gameId} ${isOver(table) ? "end" : table.turn?.seq}`;
    if (news === this.#announced || !(table.turn || isOver(table))) return;
    this.#announced = news;
    const [type, seat] = table.turn ? ["trash-turn", table.turn.seat] : ["trash-finished", table.winner];
    const about = table.turn ? { seat } : { winner: seat };
    const detail = { gameId, ...about, mine: seat !== null && seat === session.seat, game: toGame(gameId, table) };
    // A copy, so that a listener cannot change the table that is shown.
    this.dispatchEvent(new CustomEvent(type, { detail: structuredClone(detail), bubbles: true, composed: true }));
  }
}
