import type { App } from "../screens/screen.js";

/** Nothing, if the app has closed while this was loading. */
export function followHistory(app: App, signal: AbortSignal): BackButton | undefined {
  if (signal.aborted) return undefined;
  const isAtStart = (): boolean => app.route.to === "start" || app.toStart === null;
  const backButton = new BackButton(isAtStart, () => app.toStart?.(), signal);
  backButton.sync();
  return backButton;
}

/** Keeps one entry in the browser's history while the visitor is away from the start screen, so that Back leads there. */
export class BackButton {
  /** We have called `history.back()`, and its `popstate` is still to come. */
  #goingBack = false;
  #url = location.href;

  constructor(
    private readonly isAtStart: () => boolean,
    goToStart: () => void,
    signal: AbortSignal,
  ) {
    const onPop = (): void => {
      // A link to an anchor fires this too.
      if (location.href !== this.#url) return;
      const byVisitor = !this.#goingBack;
      this.#goingBack = false;
      if (byVisitor && !history.state?.trashGame) goToStart();
      this.sync();
    };
    addEventListener("popstate", onPop, { signal });
  }

  sync(): void {
    if (this.#goingBack || this.isAtStart() !== Boolean(history.state?.trashGame)) return;
    this.#url = location.href;
    this.#goingBack = this.isAtStart();
    if (this.#goingBack) history.back();
    else history.pushState({ ...history.state, trashGame: true }, "");
  }
}
