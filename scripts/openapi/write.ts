// Writes the documents in openapi/. With `--check` it fails instead if one is not what would be written.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { exactDocument } from "./document.js";
import { forGenerators } from "./for-generators.js";
import { asOpenApi30 } from "./openapi-3.0.js";

/** In the layout that `npm run lint` asks for. */
const format = (document: object, name: string): string =>
  execSync(`biome format --stdin-file-path=openapi/${name}`, {
    input: `${JSON.stringify(document, null, 2)}\n`,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Number.POSITIVE_INFINITY,
  });

const exact = exactDocument();
const documents = { "openapi.json": forGenerators(exact), "openapi-3.0.json": asOpenApi30(exact) };

for (const [name, document] of Object.entries(documents)) {
  const file = new URL(`../../openapi/${name}`, import.meta.url);
  const text = format(document, name);
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (readFileSync(file, "utf8") !== text) {
    console.error(`openapi/${name} is out of date. Run \`npm run openapi\`.`);
    process.exitCode = 1;
  }
}
