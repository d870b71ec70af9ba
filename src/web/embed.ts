import { define } from "./trash-game.js";

define(new URL(".", import.meta.url).href);
