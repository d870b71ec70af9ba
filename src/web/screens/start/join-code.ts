import { html, nothing, type TemplateResult } from "lit/html.js";
import { isTransient, TrashError } from "../../../client/error.js";
import { readCode } from "../../../contract/join-code.js";
import { LIMITS } from "../../../contract/limits.js";
import type { FoundGame } from "../../../contract/types.js";
import { seatOfUser } from "../../../engine/table.js";
import { bidiIsolate } from "../../../words/format.js";
import type { SavedGame, SeatCredentials } from "../../storage/seats.js";
import { readItem } from "../../storage/store.js";
import { button, textOfField } from "../../views/controls.js";
import inlineStyles from "../../views/inline.css";
import { nameList } from "../../views/lists.js";
import { panel } from "../messages.js";
import type { App, Route, Screen } from "../screen.js";
import { leadsToApp } from "../waiting/invitation.js";
import { inviterAmong, joinForm } from "../waiting/join-form.js";
import waitingStyles from "../waiting/waiting.css";

export const styles = inlineStyles + waitingStyles;

const JOINED_SHOWN = 3;

export function open(app: App): Screen {
  return new JoinByCode(app, (app.route as Extract<Route, { to: "joinCode" }>).code);
}

/** Asks for a code unless the page gives one, and leads to a seat in its game. */
class JoinByCode implements Screen {
  #typed: string;
  #found: (FoundGame & { code: string }) | null = null;
  #problem: "notACode" | TrashError | null = null;
  #isLoading: boolean;
  #isClosed = false;

  constructor(
    private readonly app: App,
    private readonly pageCode: string | undefined,
  ) {
    this.#typed = pageCode ?? "";
    this.#isLoading = pageCode !== undefined;
    if (this.#isLoading) void this.#find(true);
  }

  render(): TemplateResult {
    const { app } = this;
    if (this.#isLoading) return panel(app, html`<p class="loading">${app.words.loading}</p>`);
    const content = this.#found ? this.#gameView(this.#found) : this.#form();
    return panel(app, html`${content}${button(app.words.back, app.toStart, "link")}`);
  }

  close(): void {
    this.#isClosed = true;
  }

  #form(): TemplateResult {
    const { app } = this;
    const { words } = app;
    const problem = this.#problem;
    const onInput = (event: Event): void => {
      [this.#typed, this.#problem] = [textOfField(event), null];
    };
    return html`<h2>${words.joinWithCode}</h2>
      <div class="inline">
        <label class="field">${words.joinCode}<input class="typed-code" name="code" part="field" data-focus
          maxlength=${LIMITS.typedCodeLength} autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false"
          aria-invalid=${problem !== null} .value=${this.#typed} @input=${onInput} /></label>
        ${button(words.findGame, () => app.run(() => this.#find()), "primary submit")}
      </div>
      <p role="alert">${problem === "notACode" ? words.notACode : (problem && app.describe(problem)) || nothing}</p>${this.#joinedGames()}`;
  }

  /** A player who has closed their tab comes back by a code that has ended. */
  #joinedGames(): unknown {
    const { app } = this;
    const games = (readItem<SavedGame[]>(app.seats.joinedKey) ?? []).slice(0, JOINED_SHOWN);
    return games.map(({ ticket, rivals }) =>
      button(
        html`${app.words.continueGame} <small>${nameList(app.words, rivals)}</small>`,
        () => app.enter(() => ticket),
        "two-lines",
      ),
    );
  }

  #gameView(found: FoundGame & { code: string }): TemplateResult {
    const { app } = this;
    const { words } = app;
    const { game, url } = found;
    const inviter = inviterAmong(game.players);
    const names = nameList(
      words,
      game.players.map(({ name }) => name),
    );
    const wayIn = this.#isElsewhere(found)
      ? html`<a class="site" href=${url} target="_top" data-focus>${words.openOnSite}</a>`
      : joinForm(app, inviter, (name) => this.#takeSeat(found, name));
    return html`<h2>${inviter ? words.invitationTitle({ name: bidiIsolate(inviter) }) : words.joinGame}</h2>${wayIn}
      ${names ? html`<p>${words.hereSoFar({ names })}</p>` : nothing}`;
  }

  /** Its app has a page of its own, where the visitor could play as a member. */
  #isElsewhere(found: FoundGame & { code: string }): boolean {
    return !this.pageCode && this.app.config.app === null && leadsToApp(found);
  }

  async #find(isPageCode = false): Promise<void> {
    const { app } = this;
    const code = readCode(this.#typed);
    let next: SeatCredentials | undefined;
    try {
      this.#problem = code === null ? "notACode" : null;
      const found = code === null ? null : { ...(await app.trash.findByCode(code)), code };
      next = found ? await this.#wayInWithoutCode(found) : undefined;
      this.#found = found;
    } catch (error) {
      this.#problem = error as TrashError;
    }
    if (isPageCode && !this.#found) next = this.#pageGame();
    this.#isLoading = false;
    if (next && !this.#isClosed) app.go({ to: "game", credentials: next });
    else app.view.update();
  }

  /** A link outlives its code, and a player comes back by it. */
  #pageGame(): SeatCredentials | undefined {
    const { config, seats } = this.app;
    if (config.gameId === null) return undefined;
    const credentials = seats.initial() ?? { gameId: config.gameId };
    return credentials.token || !isTransient(this.#problem) ? credentials : undefined;
  }

  /** The seat that the visitor has or is invited to, or else the game itself if anyone may see it. */
  async #wayInWithoutCode(found: FoundGame & { code: string }): Promise<SeatCredentials | undefined> {
    const { seats, trash } = this.app;
    const { game } = found;
    const { userId } = trash.game(game.id);
    if (userId !== null && seatOfUser(game, userId)) return { gameId: game.id };
    const stored = [seats.sharedWithGamePage(game.id), ...seats.unfinished.map(({ ticket }) => ticket)];
    for (const ticket of stored) {
      if (ticket?.gameId === game.id && ticket.token && (await this.#stillWorks(ticket))) return ticket;
    }
    return game.visibility === "link" && !this.#isElsewhere(found) ? { gameId: game.id } : undefined;
  }

  /** A token dies when its player leaves or is removed. */
  #stillWorks({ gameId, token }: SeatCredentials): Promise<boolean> {
    return this.app.trash
      .game(gameId, token)
      .getGame()
      .then(
        () => true,
        (error) => (isTransient(error) ? Promise.reject(error) : false),
      );
  }

  async #takeSeat({ game, code }: FoundGame & { code: string }, name?: string): Promise<SeatCredentials> {
    const { newGames, seats } = this.app;
    const credentials = await newGames.join({ gameId: game.id }, name, code).catch((error) => {
      // A private game refuses a code that has ended as if there were no game.
      throw error.code === "game_not_found" ? new TrashError("code_not_found", error.message) : error;
    });
    seats.shareWithGamePage(credentials);
    return credentials;
  }
}
