// `trash-api/element`, whose types are in types/element.d.ts. It is built as one file, so a bundler has no chunk to lose.
// Only the languages other than English are apart, as one file each.

import { define } from "./element/trash-game.js";

if (typeof document !== "undefined" && typeof customElements !== "undefined") {
  define(location.origin, () => import("./app/mount.js"));
}
