import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { button, inviteFriend, playOn, useBrowser } from "../support/browser.js";
import { blocks } from "../support/docs.js";
import { launch, run, tempFolder } from "../support/process.js";
import { listenOnLoopback } from "../support/receiver.js";
import { startCommand } from "../support/server.js";

const outside = { url: "" };
const { visit } = useBrowser(outside);
let server;

// The configuration is the one in the docs, with its ports and files moved.
beforeAll(async () => {
  const free = await listenOnLoopback(undefined, () => {});
  const { host } = new URL(free.url);
  free.down();
  outside.url = `https://${host}/trash`;
  server = await startCommand({ PUBLIC_URL: `${outside.url}/` });
  const cwd = tempFolder();
  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem".split(" ");
  expect((await run("openssl", certify, { cwd })).code).toBe(0);
  const site = blocks("docs/integrating.md", "nginx")[0]
    .replace("443", host)
    .replace("http://127.0.0.1:8787", server.url)
    .replaceAll("/etc/ssl/example.com", cwd);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const main = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders.join("")} ${site} }`;
  writeFileSync(join(cwd, "nginx.conf"), main);
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  launch("nginx", ["-p", cwd, "-c", "nginx.conf", "-e", "stderr"], { env });
  const curl = ["-ksf", "--retry", "20", "--retry-connrefused", "--retry-delay", "1", `${outside.url}/v1/health`];
  expect((await run("curl", curl)).code).toBe(0);
});

const open = (path, options) => visit(outside.url + path, { ignoreHTTPSErrors: true, ...options });

it("plays at a sub-path over a socket, and links to itself there", async () => {
  const updates = [];
  const prepare = (page) =>
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => updates.push(payload)));
  const ana = await open("", { prepare });
  await ana.locator("trash-game").evaluate((element) => element.setAttribute("pace", "0"));
  expect(await (await open("/developers")).locator("#snippet").innerText()).toContain(`src="${outside.url}/embed.js"`);
  const link = await inviteFriend(ana);
  const bo = await open(`${link.replace(outside.url, "")}/?pace=0`);
  await button(bo, "Take a seat").click();
  await playOn([ana, bo], undefined, 8);
  expect(updates.join()).toContain('"replyTo"');

  const discovery = await bo.locator('link[type$="oembed"]').getAttribute("href");
  const { html } = await bo.evaluate(async (url) => (await fetch(url)).json(), discovery);
  expect(html).toContain(`src="${link}"`);
  const location = await ana.evaluate(async () =>
    (await fetch("v1/games", { method: "POST" })).headers.get("location"),
  );
  expect(location).toMatch(/^\/trash\/v1\/games\/\w+$/);
});

it("runs the reference there", async () => {
  const page = await open("/docs");
  await page.getByText("Create a game", { exact: true }).click();
  await button(page, "Execute").click();
  await page.getByText("Requests now carry").waitFor();
});

it("answers a poll of 60 s before nginx gives up, and keeps a stream open longer", async () => {
  const game = await server.duel();
  const page = await open("/");
  const outcome = await page.evaluate(
    async ([path, tokens]) => {
      const as = (seat) => ({ authorization: `Bearer ${tokens[seat]}` });
      const stream = new EventSource(`${path}/stream?after=6`);
      const heard = new Promise((resolve) => Object.assign(stream, { onmessage: resolve, onerror: resolve }));
      const { status } = await fetch(`${path}/turn?wait=60`, { headers: as(1) });
      await fetch(`${path}/turn?wait=8`, { headers: as(1) });
      await fetch(`${path}/moves`, { method: "POST", headers: as(0), body: '{"type":"auto"}' });
      return [status, (await heard).lastEventId];
    },
    [game.path.slice(1), game.tokens],
  );
  expect(outcome).toEqual([204, "7"]);
});
