import { TrashGame } from "./trash-game.js";

// A page may load this script twice, such as once for each pasted snippet.
if (!customElements.get("trash-game")) customElements.define("trash-game", TrashGame);
