import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { enOnDemand } from "../../src/words/messages/en-on-demand.js";
import { ROOT } from "../support/process.js";

it("uses none of the words that load on demand in the element's first chunk", async () => {
  const entry = "src/web/app/mount.ts";
  const options = { bundle: true, write: false, metafile: true, packages: "external", loader: { ".css": "text" } };
  const { inputs } = (await build({ ...options, entryPoints: [entry], absWorkingDir: ROOT })).metafile;
  const first = new Set([entry]);
  for (const path of first)
    for (const imported of inputs[path].imports)
      if (imported.kind === "import-statement" && !imported.external) first.add(imported.path);
  const used = [...first].flatMap((path) =>
    [...readFileSync(join(ROOT, path), "utf8").matchAll(/\bwords\.(\w+)\b(?!")/g)].map(([, key]) => key),
  );
  expect(used).toContain("promptDraw");
  expect(used.filter((key) => key in enOnDemand)).toEqual([]);
});
