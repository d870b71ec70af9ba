/** Where the focus only waits for the next thing to do. */
const RESTING = ".spot, .felt";

/** Keeps the focus on the next sensible control while the visitor is in here, and leaves it alone while they are not. */
export class Focus {
  /** The visitor's last click or key was in here. */
  private engaged = false;
  private moment = "";

  constructor(
    private readonly host: HTMLElement,
    private readonly root: ShadowRoot,
  ) {}

  watch(signal: AbortSignal): void {
    const notice = (event: Event): void => {
      this.engaged = event.composedPath().includes(this.host);
    };
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, notice, { signal, capture: true });
    addEventListener("focus", () => setTimeout(() => this.settle(this.moment)), { signal });
  }

  /** After each drawing. `moment` changes whenever there may be something new to do. */
  settle(moment: string): void {
    const focused = this.root.activeElement;
    const next = this.root.querySelector<HTMLElement>("[data-focus]");
    const isNew = next !== null && moment !== this.moment;
    if (next) this.moment = moment;
    // In a frame, the visitor may be in the page around it, of which nothing is heard here.
    if (!this.engaged || !document.hasFocus()) return;
    const fell = !focused && (document.activeElement ?? document.body) === document.body;
    const isWaiting = focused?.matches(".felt") ? next !== null : isNew && focused?.matches(RESTING);
    if (!fell && !isWaiting) return;
    const target = next ?? this.root.querySelector<HTMLElement>(".felt");
    target?.focus({ preventScroll: !next || !focused?.matches(":focus-visible") });
  }
}
