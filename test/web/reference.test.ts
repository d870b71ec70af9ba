import { expect, it } from "vitest";
import { curlCommand } from "../../src/web/reference/curl.js";
import { button, PHONE, useBrowser } from "../support/browser.js";
import { OPERATIONS } from "../support/contract.js";
import { launch, run } from "../support/process.js";
import { proxyTo } from "../support/proxy.js";
import { startServer, useServer } from "../support/server.js";

const server = useServer();
const { visit } = useBrowser(server);

async function open(page, operationId) {
  const operation = page.locator(`.opblock[id$="-${operationId}"]`);
  await operation.locator(".opblock-summary-control").click();
  await operation.locator(".responses-table").waitFor();
  return operation;
}

const shownCommand = async (page, operationId) => (await open(page, operationId)).locator(".as-curl pre").innerText();

async function execute(page, operationId) {
  const operation = await open(page, operationId);
  await button(operation, "Execute").click();
  await operation.locator(".live-responses-table").waitFor();
}

async function inShell(command, variables = {}) {
  const { code, stdout, stderr } = await run("sh", ["-uc", command], { env: { ...process.env, ...variables } });
  expect(code, stderr).toBe(0);
  return stdout;
}

it("shows commands that create a game and play a turn, before any request has run", async () => {
  const page = await visit(`${server.url}/docs`);
  const { game, seats, hostToken } = JSON.parse(await inShell(await shownCommand(page, "createGame")));
  const given = { GAME_ID: game.id, SEAT_TOKEN: seats[0].token, HOST_TOKEN: hostToken };
  const { events } = JSON.parse(await inShell(await shownCommand(page, "playMove"), given));
  expect(events[0]).toMatchObject({ type: "card.drawn", seat: 0 });

  const oembed = await inShell(await shownCommand(page, "getOEmbed"), { URL: `${server.url}/embed/${game.id}` });
  expect(JSON.parse(oembed).html).toContain(game.id);
  await inShell(await shownCommand(page, "deleteGame"), given);
  expect((await server.gameAt(game.id).get()).status).toBe(404);
});

it.each([
  ["streamEvents", /"game\.created"/],
  ["openSocket", /"hello"/],
])("shows a command for %s that prints while it is connected", async (operationId, first) => {
  const page = await visit(`${server.url}/docs`);
  const env = { ...process.env, GAME_ID: (await server.duel()).id };
  const curl = launch("sh", ["-uc", await shownCommand(page, operationId)], { env });
  await curl.printed(first);
});

it("keeps placeholders in a command once the page has real tokens", async () => {
  const page = await visit(`${server.url}/docs`);
  await execute(page, "createGame");
  expect(await shownCommand(page, "playMove")).toBe(
    [
      `curl -X POST "${server.url}/v1/games/$GAME_ID/moves"`,
      '-H "Authorization: Bearer $SEAT_TOKEN"',
      "-H 'Content-Type: application/json'",
      `-d '{"type":"auto"}'`,
    ].join(" \\\n  "),
  );
});

it("gives the address under a prefix", async () => {
  const behind = { url: "" };
  const proxy = await proxyTo(behind, ({ url }) => url.startsWith("/trash/"));
  behind.url = (await startServer({ PUBLIC_URL: `${proxy.url}/trash` })).url;
  const command = await shownCommand(await visit(`${proxy.url}/trash/docs`), "createGame");
  expect(command).toContain(`'${proxy.url}/trash/v1/games'`);
  expect(JSON.parse(await inShell(command)).game.status).toBe("playing");
});

it("passes an address and a body through the shell unchanged", async () => {
  const [baseUrl, example] = ["http://localhost/it's/$HOME", { name: 'O\'Neil "$HOME" `pwd` \\ !' }];
  const operation = { requestBody: { content: { "application/json": { example } } }, responses: {} };
  const command = curlCommand(baseUrl, "post", "/v1/games/{id}/players", operation);
  const words = await inShell(`curl() { printf '%s\\n' "$@"; }; ${command}`, { GAME_ID: "a b" });
  expect(words.trim().split("\n")).toEqual([
    ...["-X", "POST", `${baseUrl}/v1/games/a b/players`],
    ...["-H", "Content-Type: application/json", "-d", JSON.stringify(example)],
  ]);
});

it("has a well-formed command for every operation", async () => {
  const commands = OPERATIONS.map((one) => curlCommand(server.url, one.method.toLowerCase(), one.path, one));
  const { code, stdout } = await run("sh", ["-ec", ["curl() { echo called; }", ...commands].join("\n")]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "called\n".repeat(OPERATIONS.length) });
  expect(commands.filter((command) => /undefined|\{\w+\}/.test(command))).toEqual([]);
});

it("fits a phone once requests have run", async () => {
  const page = await visit(`${server.url}/docs`, { ...PHONE, viewport: { width: 375, height: 667 } });
  for (const operationId of ["createGame", "playMove"]) await execute(page, operationId);
  await open(page, "listGames");
  for (const width of [375, 320]) {
    await page.setViewportSize({ width, height: 667 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
