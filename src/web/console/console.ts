import { keyed } from "lit/directives/keyed.js";
import { html, nothing, render } from "lit/html.js";
import { TrashClient } from "../../client/trash-client.js";
import type { Confirmation, Context, View } from "./context.js";
import { submittedText } from "./controls.js";
import { gamesLink } from "./links.js";
import { pageFor } from "./routes.js";

const NOTICE_MS = 6000;
/** A browser throws its own error for a header with other characters. */
const KEY_CHARACTERS = /^[\x21-\x7e]+$/;

/** The operator's page, on the public API alone. The key is in memory only, so it goes with the tab or a reload. */
export class Console {
  private context: Context | null = null;
  private view: View | null = null;
  /** The fragment that `view` was loaded for. Each gets new elements, so no field keeps what was typed on another. */
  private viewHash = "";
  private confirmation: Confirmation | null = null;
  private error = "";
  private notice = "";
  private noticeTimer: ReturnType<typeof setTimeout> | undefined;
  private loading = new AbortController();

  constructor(private readonly root: HTMLElement) {}

  start(): void {
    addEventListener("hashchange", () => void this.load(true));
    this.render();
  }

  private async signIn(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const apiKey = submittedText(event, "key");
    try {
      if (!KEY_CHARACTERS.test(apiKey))
        throw new Error("That is not a key. A key starts with admin_ or app_, and has no spaces or accented letters.");
      const trash = new TrashClient(new URL(".", location.href), { apiKey, retries: 1 });
      const access = await trash.listApps();
      this.context = {
        trash,
        access,
        lastList: gamesLink(access),
        deletedGames: new Set(),
        confirm: (confirmation) => this.confirm(confirmation),
        render: () => this.render(),
        showError: (error) => this.showError(error),
      };
      await this.load(true);
    } catch (error) {
      this.showError(error);
    }
  }

  private async load(isNavigation: boolean): Promise<void> {
    const { context } = this;
    if (!context) return;
    this.loading.abort();
    this.loading = new AbortController();
    const { signal } = this.loading;
    const { hash } = location;
    const params = new URLSearchParams(hash.slice(1));
    try {
      const view = await pageFor(params)(context, params, signal);
      if (signal.aborted) return;
      [this.view, this.viewHash, this.error] = [view, hash, ""];
      if (!params.has("game")) context.lastList = hash || "#";
      this.render();
      if (isNavigation || document.activeElement === document.body)
        this.root.querySelector("h2")?.focus({ preventScroll: !isNavigation });
    } catch (error) {
      if (signal.aborted) return;
      this.view = null;
      this.showError(error);
    }
  }

  private confirm(confirmation: Confirmation): void {
    [this.confirmation, this.error, this.notice] = [confirmation, "", ""];
    this.render();
    const dialog = this.root.querySelector("dialog");
    dialog?.querySelector("form")?.reset();
    dialog?.showModal();
  }

  private async runConfirmed(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { run, successMessage, redirectTo } = this.confirmation as Confirmation;
    this.root.querySelector("dialog")?.close();
    try {
      await run(submittedText(event, "input"));
      this.setNotice(successMessage);
      if (redirectTo === undefined) await this.load(false);
      else location.hash = redirectTo;
    } catch (error) {
      this.showError(error);
    }
  }

  private setNotice(notice: string): void {
    this.notice = notice;
    this.render();
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => {
      this.notice = "";
      this.render();
    }, NOTICE_MS);
  }

  private showError(error: unknown): void {
    this.error = (error as Error).message;
    this.render();
  }

  private render(): void {
    const { context, confirmation } = this;
    const signIn = html`<form @submit=${(event: SubmitEvent) => this.signIn(event)}>
      <label>The admin key, or an app's key<input name="key" type="password" autocomplete="off" required /></label><button>Open</button>
    </form>`;
    const nav = html`<nav><a href="#">Overview</a><a href=${context ? gamesLink(context.access) : nothing}>Games</a><a href="#users=1">Users</a><a href="#leaderboard=all">Leaderboard</a><a href="console">Sign out</a></nav>`;
    const page = html`<header><h1>Trash API console</h1>${context ? nav : nothing}</header>
      <main>
        <p role="alert">${this.error || nothing}</p><p role="status">${this.notice || nothing}</p>
        ${context ? html`<button class="quiet" @click=${() => this.load(false)}>Refresh</button>${keyed(this.viewHash, this.view?.())}` : signIn}
      </main>
      <dialog aria-labelledby="question">
        <form @submit=${(event: SubmitEvent) => this.runConfirmed(event)}>
          <p id="question">${confirmation?.question}</p>
          ${confirmation?.inputLabel ? html`<label>${confirmation.inputLabel}<input name="input" required /></label>` : nothing}
          <button type="button" class="quiet" @click=${() => this.root.querySelector("dialog")?.close()}>Keep as it is</button>
          <button>${confirmation?.confirmLabel}</button>
        </form>
      </dialog>`;
    render(page, this.root);
  }
}
