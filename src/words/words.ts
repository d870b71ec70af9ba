import type { Compiled, Formats } from "./format.js";
import type { en } from "./messages/en.js";
import type { enOnDemand } from "./messages/en-on-demand.js";
import type { enServer } from "./messages/en-server.js";

/** The element's messages. Their keys are public, as a page may replace any of them: never rename or remove one. */
export type ElementMessages = typeof en & typeof enOnDemand;

/** One language, ready to use. */
export type Words = Compiled<ElementMessages> & Formats;

/** The same with the words that no browser loads. */
export type ServerWords = Words & Compiled<typeof enServer>;
