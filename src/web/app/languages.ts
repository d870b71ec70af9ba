import type { Language } from "../../words/language.js";

/** Its one export holds the messages. */
type MessagesChunk = () => Promise<object>;

/** Each language is two chunks: what a first game needs, and the rest. */
export const MESSAGE_CHUNKS: Record<Language, [first: MessagesChunk, rest: MessagesChunk]> = {
  en: [() => import("../../words/messages/en.js"), () => import("../../words/messages/en-on-demand.js")],
  cs: [() => import("../../words/messages/cs.js"), () => import("../../words/messages/cs-on-demand.js")],
  es: [() => import("../../words/messages/es.js"), () => import("../../words/messages/es-on-demand.js")],
  de: [() => import("../../words/messages/de.js"), () => import("../../words/messages/de-on-demand.js")],
  fr: [() => import("../../words/messages/fr.js"), () => import("../../words/messages/fr-on-demand.js")],
  pt: [() => import("../../words/messages/pt.js"), () => import("../../words/messages/pt-on-demand.js")],
  ja: [() => import("../../words/messages/ja.js"), () => import("../../words/messages/ja-on-demand.js")],
  ar: [() => import("../../words/messages/ar.js"), () => import("../../words/messages/ar-on-demand.js")],
};
