// Writes docs/reference.md and types/messages.d.ts. With `--check` it fails instead if one is not what would be written.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { errorsSection } from "./errors.js";
import { eventsSection } from "./events.js";
import { limitsSection } from "./limits.js";
import { paragraphs } from "./markdown.js";
import { messageTypes } from "./message-types.js";
import { operationsSection } from "./operations.js";
import { optionsSections } from "./options.js";

const PAGE = "docs/reference.md";
const root = fileURLToPath(new URL("../..", import.meta.url));

const INTRODUCTION = `# Reference

<!-- Written by \`npm run docs\` from src/contract and scripts/docs. Do not edit it by hand. -->

This page lists the [operations](#operations), [game options](#game-options), [house rules](#house-rules), \
[match options](#match-options), [webhook options](#webhook-options), [events](#events), [errors](#errors) and \
[limits](#limits). For every field of every request and reply, open \`/docs\` on a running server, or read \
[the OpenAPI document](../openapi/openapi.json). [Agents](agents.md) has \`/mcp\` and \`/llms.txt\`.`;

/** The page must pass `npm run lint`, so Biome lays out its tables. */
function format(markdown: string): string {
  const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
  const args = [biome, "format", `--stdin-file-path=${PAGE}`];
  return execFileSync(process.execPath, args, { cwd: root, input: markdown, encoding: "utf8" });
}

const reference = format(
  paragraphs(INTRODUCTION, operationsSection(), optionsSections(), eventsSection(), errorsSection(), limitsSection()),
);

for (const [path, text] of Object.entries({ [PAGE]: reference, "types/messages.d.ts": messageTypes() })) {
  if (!process.argv.includes("--check")) writeFileSync(root + path, text);
  else if (readFileSync(root + path, "utf8") !== text) {
    console.error(`${path} is out of date. Run \`npm run docs\`.`);
    process.exitCode = 1;
  }
}
