import { compile } from "./format.js";
import type { Language } from "./language.js";
import { ar } from "./messages/ar.js";
import { arOnDemand } from "./messages/ar-on-demand.js";
import { arServer } from "./messages/ar-server.js";
import { cs } from "./messages/cs.js";
import { csOnDemand } from "./messages/cs-on-demand.js";
import { csServer } from "./messages/cs-server.js";
import { de } from "./messages/de.js";
import { deOnDemand } from "./messages/de-on-demand.js";
import { deServer } from "./messages/de-server.js";
import { en } from "./messages/en.js";
import { enOnDemand } from "./messages/en-on-demand.js";
import { enServer } from "./messages/en-server.js";
import { es } from "./messages/es.js";
import { esOnDemand } from "./messages/es-on-demand.js";
import { esServer } from "./messages/es-server.js";
import { fr } from "./messages/fr.js";
import { frOnDemand } from "./messages/fr-on-demand.js";
import { frServer } from "./messages/fr-server.js";
import { ja } from "./messages/ja.js";
import { jaOnDemand } from "./messages/ja-on-demand.js";
import { jaServer } from "./messages/ja-server.js";
import { pt } from "./messages/pt.js";
import { ptOnDemand } from "./messages/pt-on-demand.js";
import { ptServer } from "./messages/pt-server.js";
import type { ServerWords } from "./words.js";

/** Every language at once, for the server and the terminal. A browser loads only its own. */
export const MESSAGES = {
  en: { ...en, ...enOnDemand, ...enServer },
  cs: { ...cs, ...csOnDemand, ...csServer },
  es: { ...es, ...esOnDemand, ...esServer },
  de: { ...de, ...deOnDemand, ...deServer },
  fr: { ...fr, ...frOnDemand, ...frServer },
  pt: { ...pt, ...ptOnDemand, ...ptServer },
  ja: { ...ja, ...jaOnDemand, ...jaServer },
  ar: { ...ar, ...arOnDemand, ...arServer },
} satisfies Record<Language, object>;

/** Digits are Latin in every language, as plain text shows slots and cards in them. */
export const LANGUAGES = Object.fromEntries(
  Object.entries(MESSAGES).map(([language, messages]) => [language, compile(messages, `${language}-u-nu-latn`)]),
) as Record<Language, ServerWords>;
