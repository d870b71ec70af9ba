/** Where the focus only waits for the next thing to do. */
const RESTING = ".spot, .felt";

/** Keeps the focus on the next sensible control while the visitor is in here, and leaves it alone while they are not. */
export class Focus {
  /** The visitor's last click or key was in here. */
  engaged = false;
  #step = "";
  #dialog: HTMLElement | null = null;
  #dialogOpener: HTMLElement | null = null;

  constructor(
    private readonly root: ShadowRoot,
    signal: AbortSignal,
  ) {
    const note = (event: Event): void => {
      this.engaged = event.composedPath().includes(root.host);
    };
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, note, { signal, capture: true });
    addEventListener("focus", () => setTimeout(() => this.restore(this.#step)), { signal });
  }

  /** Call it after each render. `step` changes whenever there may be something new to do. */
  restore(step: string): void {
    const { root } = this;
    const dialog = root.querySelector<HTMLElement>(".dialog");
    const [wasOpen, isNewDialog] = [this.#dialog !== null, dialog !== this.#dialog];
    if (!wasOpen) this.#dialogOpener = root.activeElement as HTMLElement | null;
    this.#dialog = dialog;
    const next = root.querySelector<HTMLElement>("[data-focus]");
    const isNewStep = next !== null && step !== this.#step;
    if (next) this.#step = step;
    // In a frame, the visitor may be in the page around it, of which nothing is heard here.
    if (!this.engaged || !document.hasFocus()) return;

    const focused = root.activeElement;
    // The result takes the focus from a button too, such as the menu's after resigning.
    const givesWay = focused?.matches(next?.matches(".verdict *") ? `${RESTING}, button` : RESTING);
    const isLost = !focused && (document.activeElement ?? document.body) === document.body;
    if (dialog) {
      if (isNewDialog || isLost) dialog.focus();
    } else if (wasOpen && isLost && this.#dialogOpener?.isConnected) {
      this.#dialogOpener.focus({ preventScroll: true });
    } else if (isLost || (focused?.matches(".felt") ? next : isNewStep && givesWay)) {
      const target = next ?? root.querySelector<HTMLElement>(".felt");
      target?.focus({ preventScroll: !next || !focused?.matches(":focus-visible") });
    }
  }
}
