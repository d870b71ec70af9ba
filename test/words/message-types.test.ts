import { expect, it } from "vitest";
import { en } from "../../src/words/messages/en.js";
import { enOnDemand } from "../../src/words/messages/en-on-demand.js";
import { placeholdersOf } from "../support/messages.js";

const HEAD = `// Every key of the element's \`messages\`, with its English text. A key is never renamed or removed.
// Generated from src/words/messages by \`npx vitest run message-types --update\`.

/** Chosen by \`{count}\` and the language's plural rules. A form that is missing gives way to \`other\`. */
export interface TrashPluralForms {
  zero?: string;
  one?: string;
  two?: string;
  few?: string;
  many?: string;
  other: string;
}
`;

function fieldsOf(messages, indent) {
  const fields = Object.entries(messages).map(([key, message]) => {
    const text = message.other ?? message;
    if (typeof text !== "string") return `${indent}${key}?: {\n${fieldsOf(message, `${indent}  `)}${indent}};\n`;
    const type = placeholdersOf(text).includes("count") ? "string | TrashPluralForms" : "string";
    return `${indent}/** ${text} */\n${indent}${key}?: ${type};\n`;
  });
  return fields.join("");
}

it("publishes a type with every key of the element's messages", async () => {
  const types = `${HEAD}\nexport interface TrashMessages {\n${fieldsOf({ ...en, ...enOnDemand }, "  ")}}\n`;
  await expect(types).toMatchFileSnapshot("../../types/messages.d.ts");
});
