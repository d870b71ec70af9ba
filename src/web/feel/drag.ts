/** A finger that has moved less than this is tapping. */
const SLACK_PX = 8;
const LEGAL = '.spot[aria-disabled="false"]';

/** Lets the card in hand be dragged to a legal place, and a pile's top card away from its pile. A drop is a tap there. */
export function dragFrom(start: PointerEvent, root: ShadowRoot, onDrop: (from: DOMRect) => void): void {
  const source = (start.target as Element).closest<HTMLElement>("[data-drag]");
  const card = source?.querySelector<HTMLElement>(".card:last-of-type");
  if (!source || !card || start.button !== 0 || !start.isPrimary) return;
  const dragging = new AbortController();
  const { signal } = dragging;
  let moved = false;

  const follow = ({ clientX, clientY }: PointerEvent): void => {
    const [x, y] = [clientX - start.clientX, clientY - start.clientY];
    moved ||= Math.hypot(x, y) > SLACK_PX;
    if (moved) Object.assign(card.style, { translate: `${x}px ${y}px`, zIndex: 4 });
  };
  const letGo = (event: PointerEvent): void => {
    dragging.abort();
    if (!moved) return;
    const [rest, { translate }] = [card.getBoundingClientRect(), card.style];
    card.style.cssText = "";
    // The browser may yet make a click of the release.
    const swallow = (click: Event): void => void (click.isTrusted && click.stopPropagation());
    source.addEventListener("click", swallow, { capture: true });
    setTimeout(() => source.removeEventListener("click", swallow, { capture: true }));

    const target = event.type === "pointerup" && (source.matches(LEGAL) ? source : mostCovered(root, rest));
    if (!target) return void card.animate({ translate: [translate, "0"] }, 150);
    onDrop(rest);
    target.click();
  };
  source.setPointerCapture(start.pointerId);
  source.addEventListener("pointermove", follow, { signal });
  for (const type of ["pointerup", "pointercancel"] as const) source.addEventListener(type, letGo, { signal });
}

function mostCovered(root: ShadowRoot, card: DOMRect): HTMLElement | undefined {
  const covered = (spot: Element): number => {
    const { left, right, top, bottom } = spot.getBoundingClientRect();
    const width = Math.min(right, card.right) - Math.max(left, card.left);
    return Math.max(0, width) * Math.max(0, Math.min(bottom, card.bottom) - Math.max(top, card.top));
  };
  const touched = [...root.querySelectorAll<HTMLElement>(LEGAL)].filter((spot) => covered(spot) > 0);
  return touched.sort((one, other) => covered(other) - covered(one))[0];
}
