// Writes openapi/openapi.json. With `--check` it fails instead if that file is not what would be written.
import { readFileSync, writeFileSync } from "node:fs";
import { openApiDocument } from "./document.js";

const file = new URL("../../openapi/openapi.json", import.meta.url);
const text = `${JSON.stringify(openApiDocument(), null, 2)}\n`;

if (!process.argv.includes("--check")) writeFileSync(file, text);
else if (readFileSync(file, "utf8") !== text) {
  console.error("openapi/openapi.json is out of date. Run `npm run openapi`.");
  process.exitCode = 1;
}
