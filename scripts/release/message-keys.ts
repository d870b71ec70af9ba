import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { placeholdersOf } from "../../src/words/overrides.js";

function keysIn(messages: object, prefix = ""): string[] {
  return Object.entries(messages).flatMap(([name, message]) => {
    const key = prefix + name;
    if (typeof message !== "string" && !("other" in message)) return keysIn(message, `${key}.`);
    return [key, ...placeholdersOf(message).map((placeholder) => `${key} {${placeholder}}`)];
  });
}

/** What a page's `messages` may use: each key, such as `events.wins`, and each placeholder, such as `events.wins {name}`. */
export async function messageKeysOf(checkout: string): Promise<string[]> {
  const load = (name: string): Promise<Record<string, object>> =>
    import(pathToFileURL(resolve(checkout, `src/words/messages/${name}.ts`)).href);
  const [{ en }, { enOnDemand }] = await Promise.all([load("en"), load("en-on-demand")]);
  return keysIn({ ...en, ...enOnDemand }).sort();
}
