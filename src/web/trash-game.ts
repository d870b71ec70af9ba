import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { TrashErrorCode } from "../client/error.js";
import { baseOf } from "../client/transport.js";
import type { LegalMove } from "../contract/types.js";
import { toGame } from "../engine/document.js";
import { legalMoves } from "../engine/legal-moves.js";
import { isOver } from "../engine/table.js";
import { cs } from "../words/cs.js";
import type { Words } from "../words/en.js";
import { en } from "../words/en.js";
import { narrate, promptFor } from "../words/narrate.js";
import { showMotion } from "./motion.js";
import type { Frame } from "./playback.js";
import type { Session } from "./session.js";
import cardStyles from "./styles/cards.css";
import controlStyles from "./styles/controls.css";
import tableStyles from "./styles/table.css";
import { startView } from "./views/start.js";
import { tableView } from "./views/table.js";
import { waitingView } from "./views/waiting.js";
import { Visit } from "./visit.js";

const LINES_SPOKEN = 8;
const TICK_MS = 500;

/** `<trash-game>`: its attributes, its events, and which view shows. */
export class TrashGame extends LitElement {
  static override styles = [controlStyles, cardStyles, tableStyles].map(unsafeCSS);
  static override properties = { api: {}, gameId: { attribute: "game-id" }, token: {}, lobby: {}, lang: {}, pace: {} };

  api: string | null = null;
  gameId: string | null = null;
  token: string | null = null;
  lobby: string | null = null;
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
    const ticking = setInterval(
      () => this.#visit?.session?.playback.frame?.table.turn?.deadline && this.requestUpdate(),
      TICK_MS,
    );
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
    if (this.#visit && !["api", "gameId", "token", "lobby"].some((name) => changed.has(name))) return;
    this.#visit?.close();
    const given = (text: string | null): string | null => text?.trim() || null;
    const api = given(this.api);
    const index = [...document.querySelectorAll("trash-game")].indexOf(this);
    const placement = {
      api: baseOf(api ? new URL(api, document.baseURI) : new URL(".", import.meta.url)),
      gameId: given(this.gameId),
      token: given(this.token),
      lobby: given(this.lobby)?.toLowerCase() ?? null,
      name: `${location.pathname}#${this.id || index}`,
    };
    const onChange = (): void => this.requestUpdate();
    this.#visit = new Visit(placement, { pace: () => this.#pace, onChange, onFrame: (frame) => this.#onFrame(frame) });
  }

  protected override render(): TemplateResult | typeof nothing {
    const visit = this.#visit;
    if (!visit) return nothing;
    const words = this.#words;
    const { session, notice, busy } = visit;
    const offline = session?.connection === "offline" && !session.failure;
    return html`<div class="felt ${busy ? "busy" : ""}" lang=${this.#language} role="group" aria-label=${words.title}>
      <div class="alert" role="alert">${offline ? words.offline : notice ? this.#explain(notice) : nothing}</div>
      ${session ? this.#gameView(visit, session) : startView(words, visit.actions, visit.placement.lobby !== null)}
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

  #gameView({ actions, placement }: Visit, session: Session): TemplateResult {
    const words = this.#words;
    if (session.failure) {
      return html`<div class="panel">
        <p role="alert">${this.#explain(session.failure)}</p>
        <div class="buttons">
          ${session.failure === "token_invalid" ? html`<button @click=${actions.watch}>${words.watchInstead}</button>` : nothing}
          ${actions.backToStart ? html`<button data-focus @click=${actions.backToStart}>${words.newGame}</button>` : nothing}
        </div>
      </div>`;
    }
    const { frame } = session;
    if (!frame) return html`<div class="panel"><p>${words.loading}</p></div>`;
    const scene = { words, actions, session, frame, moves: movesOf(session) };
    if (frame.table.status !== "waiting") return tableView(scene);
    return waitingView(
      scene,
      `${placement.api}/embed/${session.ticket.gameId}${words === en ? "" : `?lang=${this.#language}`}`,
    );
  }

  #explain(code: TrashErrorCode): string {
    return this.#words.failures[code] ?? this.#words.failed;
  }

  #onFrame({ table, event }: Frame): void {
    const session = this.#visit?.session as Session;
    const moves = movesOf(session);
    const lines = [narrate(event, table, this.#words), moves.length > 0 ? promptFor(moves, table, this.#words) : ""];
    this.#spoken = [...this.#spoken, ...lines.filter(Boolean).map((text) => ({ text }))].slice(-LINES_SPOKEN);
    this.requestUpdate();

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

/** A visitor plays only once they have seen everything that happened. */
function movesOf({ playback, seat }: Session): LegalMove[] {
  const table = playback.frame?.table;
  return table?.turn && table.turn.seat === seat && playback.backlog === 0 ? legalMoves(table) : [];
}
