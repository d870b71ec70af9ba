// A page's listeners see all that happens in here as happening on one plain element, so their hotkeys take letters
// from our fields and their `preventDefault` disables our controls. Only what those controls need is kept from them.

const TYPING = "input, select";
const NATIVE = "input, select, label, summary";
const PRESSABLE = `${NATIVE}, .spot, button`;

export function guardInput(host: HTMLElement, root: ShadowRoot, signal: AbortSignal): void {
  const keep = (types: string[], selector: string): void => {
    const stop = (event: Event): void => {
      if (event.composedPath().some((node) => node instanceof Element && root.contains(node) && node.matches(selector)))
        event.stopPropagation();
    };
    for (const type of types) root.addEventListener(type, stop, { signal, passive: true });
  };
  keep(["click", "mousedown", "pointerdown", "selectstart", "paste", "copy", "cut", "beforeinput", "input"], NATIVE);
  keep(["touchstart", "touchmove", "touchend"], PRESSABLE);

  root.addEventListener("pointerdown", ({ target }) => closeSheets(root, target as Node), { signal });

  const onKey = (event: KeyboardEvent): void => {
    const target = root.activeElement;
    if (!event.composedPath().includes(host) || !target) return;
    if (event.key === "Escape" && closeSheets(root, null)) target.closest("details")?.querySelector("summary")?.focus();
    if (!isOurs(event, target)) return;
    // The browser still acts on the key.
    event.stopImmediatePropagation();
    if (event.type !== "keydown" || event.key !== "Enter" || event.isComposing || !target.matches("input")) return;
    // A sandboxed frame may forbid forms, so there are none.
    event.preventDefault();
    target.closest(".form")?.querySelector<HTMLElement>("[data-submit]")?.click();
  };
  for (const type of ["keydown", "keypress", "keyup"] as const)
    addEventListener(type, onKey, { signal, capture: true });
}

/** Tab, Escape and shortcuts stay the page's, for its dialogs and menus. */
function isOurs({ key, ctrlKey, metaKey, altKey }: KeyboardEvent, target: Element): boolean {
  // AltGr, which types letters, counts as both.
  if (metaKey || (ctrlKey && !altKey) || key === "Tab" || key === "Escape") return false;
  return target.matches(TYPING) || key === "Enter" || key === " ";
}

/** What has opened over the table closes at a tap anywhere else. Returns whether any did. */
function closeSheets(root: ShadowRoot, tapped: Node | null): boolean {
  const open = [...root.querySelectorAll("[name=sheet][open]")].filter((sheet) => !sheet.contains(tapped));
  for (const sheet of open) sheet.removeAttribute("open");
  return open.length > 0;
}
