import type { Language } from "../../words/language.js";

/** Each of its exports holds messages. */
type MessagesChunk = () => Promise<object>;

/** Each language is two chunks: what a first game needs, and the rest. */
export const MESSAGE_CHUNKS: Record<Language, [first: MessagesChunk, rest: MessagesChunk]> = {
  en: [() => import("../../words/messages/en.js"), () => import("../../words/messages/en-on-demand.js")],
  cs: [() => import("../../words/messages/cs.js"), () => import("../../words/messages/cs-on-demand.js")],
};
