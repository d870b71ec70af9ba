import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./process.js";

export const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

/** The code blocks of a page that are in one language. */
export const blocks = (page, language) =>
  [...textOf(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)]
    .filter(([, tag]) => tag === language)
    .map(([, , code]) => code);
