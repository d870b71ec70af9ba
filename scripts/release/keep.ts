// Keeps a release's contract and a data folder that its own server wrote, for every later release to be tested against.
// Give the path of a built checkout to add scenes to an earlier release. What is kept already is never changed.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { record } from "./recorder.js";
import { SCENES } from "./scenes.js";

const checkout = process.argv[2] ?? ".";
const { version } = JSON.parse(readFileSync(`${checkout}/package.json`, "utf8"));
const folder = `test/fixtures/releases/${version}`;
mkdirSync(folder, { recursive: true });

for (const [name, { play, clockAheadMs }] of Object.entries(SCENES)) {
  if (existsSync(`${folder}/${name}.json`)) continue;
  const server = await record(checkout, `${folder}/data`, clockAheadMs);
  const kept = await play(server);
  await server.stop();
  writeFileSync(`${folder}/${name}.json`, `${JSON.stringify({ replies: server.replies, ...kept })}\n`);
}

// The alarms are in each `metadata.sqlite`, whose write-ahead log must stay with it.
for (const name of readdirSync(`${folder}/data`, { recursive: true, encoding: "utf8" })) {
  if (name.endsWith("-shm")) rmSync(`${folder}/data/${name}`);
}
if (!existsSync(`${folder}/openapi.json`)) copyFileSync(`${checkout}/openapi/openapi.json`, `${folder}/openapi.json`);
