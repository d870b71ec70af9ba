import type { GameEvent } from "../contract/types.js";

const FLIGHT_MS = 420;
const EASING = "cubic-bezier(.2,.7,.2,1)";

/** The table already shows `event`. Each card that it moved now flies in from where it was. */
export function showMotion(root: ParentNode, event: GameEvent, pace: number): void {
  if (pace === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const duration = FLIGHT_MS * Math.min(pace, 1.5);
  const spot = (name: string): Element | null => root.querySelector(`[data-spot="${name}"]`);
  const fly = (from: Element | null, to: Element | null, turnOver = false, delay = 0): void => {
    const card = to?.querySelector(".card:last-of-type");
    if (!from || !to || !card) return;
    const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
    const shift = `translate(${start.x - end.x}px,${start.y - end.y}px)`;
    const size = `scale(${(start.width / end.width) * (turnOver ? 0.05 : 1)},${start.height / end.height})`;
    const lifted = { zIndex: 3, transformOrigin: "0 0" };
    const frames = [
      { ...lifted, transform: `${shift} ${size}` },
      { ...lifted, transform: "none" },
    ];
    card.animate(frames, { duration, delay, easing: EASING, fill: "backwards" });
  };

  if (event.type === "card.drawn") fly(spot(event.from), spot("hand"), event.from === "stock");
  else if (event.type === "card.discarded") fly(spot("hand"), spot("discard"));
  else if (event.type === "card.placed") {
    const slot = spot(`${event.seat}:${event.slot}`);
    fly(spot("hand"), slot);
    fly(slot, spot("hand"), true, duration / 2);
  } else if (event.type === "round.started") {
    const slots = root.querySelectorAll(".row [data-spot]");
    for (const [index, slot] of slots.entries()) fly(spot("stock"), slot, false, (duration * index) / slots.length);
  }
}
