import { compile } from "./format.js";
import type { Language } from "./language.js";
import { cs } from "./messages/cs.js";
import { csOnDemand } from "./messages/cs-on-demand.js";
import { csServer } from "./messages/cs-server.js";
import { en } from "./messages/en.js";
import { enOnDemand } from "./messages/en-on-demand.js";
import { enServer } from "./messages/en-server.js";
import type { ServerWords } from "./words.js";

/** Every language at once, for the server and the terminal. A browser loads only its own. */
export const MESSAGES = {
  en: { ...en, ...enOnDemand, ...enServer },
  cs: { ...cs, ...csOnDemand, ...csServer },
} satisfies Record<Language, object>;

/** Digits are Latin in every language, as plain text shows slots and cards in them. */
export const LANGUAGES = Object.fromEntries(
  Object.entries(MESSAGES).map(([language, messages]) => [language, compile(messages, `${language}-u-nu-latn`)]),
) as Record<Language, ServerWords>;
