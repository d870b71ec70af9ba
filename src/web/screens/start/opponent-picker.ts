import { html, nothing } from "lit/html.js";
import { LIMITS } from "../../../contract/limits.js";
import { bidiIsolate } from "../../../words/format.js";
import { isMember, type Opponent, readOpponents } from "../../game/users.js";
import { button } from "../../views/controls.js";
import { toggle } from "../../views/toggle.js";
import type { App } from "../screen.js";

const FIRST_SHOWN = 4;

/** Lets a signed-in user choose whom to invite among their recent opponents. */
export class OpponentPicker {
  /** Null while they are being read. */
  #opponents: Opponent[] | null = [];
  #hasFailed = false;
  #shown = FIRST_SHOWN;
  readonly #chosen = new Set<Opponent>();
  readonly #closing = new AbortController();

  constructor(private readonly app: App) {
    if (isMember(app.config)) void this.#read();
  }

  get isLoading(): boolean {
    return this.#opponents === null;
  }

  get chosen(): Pick<Opponent, "userId" | "name">[] {
    return [...this.#chosen].map(({ userId, name }) => ({ userId, name }));
  }

  render(): unknown {
    const { words, view } = this.app;
    if (this.#hasFailed)
      return html`<p role="alert">${words.opponentsNotLoaded}</p>${button(words.tryAgain, () => this.#read(), "link")}`;
    if (!this.#opponents?.length) return nothing;
    const choice = (opponent: Opponent): unknown =>
      toggle(this.#labelOf(opponent), this.#chosen.has(opponent), (isChosen) => {
        this.#chosen[isChosen ? "add" : "delete"](opponent);
        view.update();
      });
    // No more are offered than a table seats, so any choice is a valid one.
    const offered = this.#opponents.slice(0, LIMITS.maxSeats - 1);
    const showAll = (): void => {
      this.#shown = offered.length;
      view.update();
    };
    return html`<div role="group" aria-label=${words.recentOpponents}>
        <h3 tabindex="-1" data-focus>${words.recentOpponents}</h3><div translate="no">${offered.slice(0, this.#shown).map(choice)}</div>
        ${button(words.showMore, offered.length > this.#shown && showAll, "link")}
      </div>
      <small role="status">${this.#chosen.size > 0 ? words.invitationHint : words.chooseOpponents}</small>`;
  }

  close(): void {
    this.#closing.abort();
  }

  /** Opponents of one name are told apart by their last game. */
  #labelOf({ name, playedAt }: Opponent): string {
    const isShared = (this.#opponents ?? []).filter((other) => other.name === name).length > 1;
    const time = new Date(playedAt).toLocaleString(this.app.words.locale, { dateStyle: "short", timeStyle: "short" });
    return isShared ? `${bidiIsolate(name)} (${time})` : bidiIsolate(name);
  }

  async #read(): Promise<void> {
    const { trash, view } = this.app;
    [this.#opponents, this.#hasFailed] = [null, false];
    view.update();
    try {
      this.#opponents = await readOpponents(trash, this.#closing.signal);
    } catch {
      [this.#opponents, this.#hasFailed] = [[], true];
    }
    view.update();
  }
}
