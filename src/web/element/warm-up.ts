/** The start screen's, as its styles have them. */
const FONTS = ["16px system-ui", "600 16px system-ui", "700 40px Georgia,serif"];

/**
 * A page's first use of `Intl`, of a font and of storage is slow, as the browser must load each. The start screen needs
 * them all, so this uses them while the app is still downloading.
 */
export function warmUp(): void {
  try {
    new Intl.PluralRules().select(1);
    (1).toLocaleString();
    const canvas = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    for (const font of FONTS) {
      canvas.font = font;
      canvas.measureText("a");
    }
    localStorage.getItem("trash:name");
  } catch {
    // Storage and the canvas may be blocked, and nothing depends on this.
  }
}
