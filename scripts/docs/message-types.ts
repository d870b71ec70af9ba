// The type of the element's `messages`, with each key's English text as its comment.
import { en } from "../../src/words/messages/en.js";
import { enOnDemand } from "../../src/words/messages/en-on-demand.js";
import { placeholdersOf } from "../../src/words/overrides.js";
import { PLURAL_CATEGORIES } from "../../src/words/plural-forms.js";

function fieldsOf(messages: object, indent: string): string {
  const fields = Object.entries(messages).map(([key, message]) => {
    const text = message.other ?? message;
    if (typeof text !== "string") return `${indent}${key}?: {\n${fieldsOf(message, `${indent}  `)}${indent}};\n`;
    const type = placeholdersOf(text).includes("count") ? "string | TrashPluralForms" : "string";
    return `${indent}/** ${text} */\n${indent}${key}?: ${type};\n`;
  });
  return fields.join("");
}

export function messageTypes(): string {
  const forms = PLURAL_CATEGORIES.map((form) => `  ${form}${form === "other" ? "" : "?"}: string;\n`);
  return `// Every key of the element's \`messages\`, with its English text. A key is never renamed or removed.
// Written by \`npm run docs\` from src/words/messages. Do not edit it by hand.

/** Chosen by \`{count}\` and the language's plural rules. A form that is missing gives way to \`other\`. */
export interface TrashPluralForms {
${forms.join("")}}

export interface TrashMessages {
${fieldsOf({ ...en, ...enOnDemand }, "  ")}}
`;
}
