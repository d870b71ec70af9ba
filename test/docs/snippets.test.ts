// Every `sh` and `js` block is run here. `bash` blocks install, start or deploy, which test/package and CI try.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { blocks, textOf } from "../support/docs.js";
import { CLI, ROOT, run, tempFolder } from "../support/process.js";
import { useServer } from "../support/server.js";

const server = useServer();
const PAGES = [...readdirSync(ROOT), ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);
const here = (code) => code.replaceAll("http://127.0.0.1:8787", server.url);

it.each(PAGES.filter((page) => blocks(page, "sh").length > 0))("the shell lines of %s succeed", async (page) => {
  const prelude = `set -e; curl() { command curl --fail "$@"; }; npx() { shift; "${process.execPath}" "${CLI}" "$@"; }\n`;
  const { code, stdout, stderr } = await run("sh", ["-c", prelude + here(blocks(page, "sh").join(""))], {
    cwd: tempFolder(),
  });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).not.toBe("");
});

const scripts = PAGES.flatMap((page) => blocks(page, "js").map((code, index) => ({ page, number: index + 1, code })));

it.each(scripts)("script $number of $page plays its game to the end", async ({ code }) => {
  // What a page tells its reader to have at hand, and what a browser has that Node 20 lacks.
  const game = await server.create({ players: [{ name: "Ana" }, { bot: "normal" }], rules: { rowsToWin: 1 } });
  const given = JSON.stringify({ gameUrl: server.url + game.path, token: game.tokens[0] });
  const prelude = `Object.assign(globalThis, ${given}, await import("eventsource"), { WebSocket: (await import("ws")).WebSocket });\n`;
  const { stdout, ...ending } = await run(process.execPath, ["--input-type=module"], {
    input: prelude + here(code),
    env: { ...process.env, TRASH_APP_KEY: server.appKey },
  });
  expect(ending).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(/wins/);
});

it.each(PAGES)("the links of %s lead somewhere", (page) => {
  const links = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(links.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it.each(PAGES)("the links of %s to a section name one of its headings", (page) => {
  const broken = [...textOf(page).matchAll(/\]\(([\w./]+\.md)?#([^)]+)\)/g)]
    .filter(([, target, anchor]) => !anchorsOf(target ? join(dirname(page), target) : page).includes(anchor))
    .map(([link]) => link);
  expect(broken).toEqual([]);
});

it("shows the game as text as its route gives it", async () => {
  const game = await server.duel({ rules: { rowSize: 5 } });
  expect(blocks("docs/integrating.md", "text")).toEqual([(await game.get("/text?after=2")).text]);
});

it("mounts the API as the example Worker does", () => {
  expect(textOf("examples/worker/index.ts")).toContain(blocks("docs/integrating.md", "ts")[0]);
});
