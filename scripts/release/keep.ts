// Keeps a release's contract, exports and message keys, and what its own server stored, to test every later release against.
// Give the path of a built checkout to add scenes to an earlier release. What is kept already is never changed.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { exportsOf } from "./exports.js";
import { messageKeysOf } from "./message-keys.js";
import { record, VARIABLES } from "./recorder.js";
import { SCENES } from "./scenes.js";

const checkout = process.argv[2] ?? ".";
const { version } = JSON.parse(readFileSync(`${checkout}/package.json`, "utf8"));
const folder = `test/fixtures/releases/${version}`;
mkdirSync(folder, { recursive: true });

const usualVariables = version === "1.0.0" ? {} : VARIABLES;
const isBefore = (release: string): boolean => version.localeCompare(release, "en", { numeric: true }) < 0;

for (const [name, { play, clockAheadMs, since, variables = usualVariables }] of Object.entries(SCENES)) {
  if (existsSync(`${folder}/${name}.json`) || (since && isBefore(since))) continue;
  const server = await record(checkout, `${folder}/data`, variables, clockAheadMs);
  const kept = await play(server, folder);
  await server.stop();
  writeFileSync(`${folder}/${name}.json`, `${JSON.stringify({ replies: server.replies, ...kept })}\n`);
}

// The alarms are in each `metadata.sqlite`, whose write-ahead log must stay with it.
for (const name of readdirSync(`${folder}/data`, { recursive: true, encoding: "utf8" })) {
  if (name.endsWith("-shm") || name.endsWith(".key")) rmSync(`${folder}/data/${name}`);
}
for (const name of ["openapi.json", "openapi-3.0.json"]) {
  const [source, kept] = [`${checkout}/openapi/${name}`, `${folder}/${name}`];
  if (existsSync(source) && !existsSync(kept)) copyFileSync(source, kept);
}
if (!existsSync(`${folder}/exports.json`))
  writeFileSync(`${folder}/exports.json`, `${JSON.stringify(exportsOf(checkout), null, 2)}\n`);
// A release from before the element took `messages` has no public keys.
if (existsSync(`${checkout}/types/messages.d.ts`) && !existsSync(`${folder}/message-keys.json`))
  writeFileSync(`${folder}/message-keys.json`, `${JSON.stringify(await messageKeysOf(checkout), null, 2)}\n`);
