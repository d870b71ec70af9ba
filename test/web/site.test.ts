import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { button, inviteFriend, playOn, useBrowser } from "../support/browser.js";
import { launch } from "../support/process.js";
import { listenOnLoopback } from "../support/receiver.js";
import { startCommand, useServer } from "../support/server.js";

const server = useServer();
const { visit } = useBrowser(server);

/** examples/site.mjs, on the key that the local server made. */
async function startSite(api = server, port = "0") {
  const key = readFileSync(join(api.data, "app.key"), "utf8").trim();
  const site = launch(process.execPath, ["examples/site.mjs", api.url, "local", port], {
    env: { ...process.env, TRASH_APP_KEY: key },
  });
  const [url] = await site.printed(/http:\S+(?=\n)/);
  const signIn = async (name) => {
    const page = await visit(url, { also: api.url });
    await button(page, `Sign in as ${name}`).click();
    await page.getByText(`Hello, ${name}`).waitFor();
    return page;
  };
  /** Lists follow their games with a delay, so this loads the page again until it matches. */
  const listOf = (page) =>
    expect.poll(async () => {
      await page.goto(url);
      return page.getByRole("listitem").allInnerTexts();
    });
  return { signIn, listOf, asApp: { headers: { "x-api-key": key } } };
}

const gameIdOf = (address) => new URL(address).searchParams.get("game");

it("names who is invited, plays their game, and shows who won", async () => {
  const { signIn, listOf } = await startSite();
  const [ana, zofie] = [await signIn("Ana"), await signIn("Žofie")];
  await button(ana, "Invite Žofie").click();
  await ana.getByText("has not answered").waitFor();
  await listOf(ana).toEqual(["Ana and Žofie: waiting for Žofie"]);
  await ana.getByRole("link", { name: "Ana and Žofie" }).click();

  await listOf(zofie).toContain("Ana and Žofie: waiting for Žofie");
  await zofie.getByText("Waiting for you: 1").waitFor();
  await zofie.getByRole("link", { name: "Ana and Žofie" }).first().click();
  await button(zofie, "Accept").click();
  for (const page of [ana, zofie])
    await page.locator("trash-game").evaluate((element) => element.setAttribute("pace", "0"));
  await playOn([ana, zofie]);
  const { body: game } = await server.call("GET", `/v1/games/${gameIdOf(ana.url())}`);
  await listOf(zofie).toEqual([`Ana and Žofie: ${["Ana", "Žofie"][game.winner]} won`]);
});

it("makes one invitation for a form that is sent twice, and another after going back", async () => {
  const { signIn, listOf, asApp } = await startSite();
  const bo = await signIn("Bo");
  // Whether a browser sends both clicks depends on timing, so the form is sent twice here for certain.
  const addresses = await button(bo, "Invite Žofie").evaluate(({ form }) =>
    Promise.all([1, 2].map(async () => (await fetch(form.action, { method: "POST" })).url)),
  );
  await button(bo, "Invite Žofie").click();
  await bo.waitForURL(/game=/);
  const first = gameIdOf(bo.url());
  expect(addresses.map(gameIdOf)).toEqual([first, first]);
  await listOf(bo).toEqual(["Bo and Žofie: waiting for Žofie"]);

  await button(bo, "Invite Ana").click();
  await bo.waitForURL(/game=/);
  const second = gameIdOf(bo.url());
  await bo.goBack();
  await button(bo, "Invite Ana").click();
  await bo.waitForURL(/game=/);
  expect(gameIdOf(bo.url())).not.toBe(second);

  // Whoever declined keeps their name in the list, and a name is shown as text.
  await server.call("PATCH", "/v1/users/2", { ...asApp, body: { name: "<b>Bo</b>" } });
  const { token } = (await server.call("POST", "/v1/users/3/token", { ...asApp, body: {} })).body;
  await server.call("POST", `/v1/games/${first}/decline`, { token });
  await listOf(bo).toContain("<b>Bo</b> and Žofie: cancelled");
});

it("ends an invitation that its inviter withdraws", async () => {
  const { signIn } = await startSite();
  const ana = await signIn("Ana");
  await button(ana, "Invite Bo").click();
  await ana.getByRole("button", { name: /^Withdraw/ }).dblclick();
  await ana
    .getByRole("dialog")
    .getByRole("button", { name: /^Withdraw/ })
    .click();
  const game = server.gameAt(gameIdOf(ana.url()));
  await expect.poll(async () => (await game.read()).status).toBe("cancelled");
});

it("leads an invitation to a private game back to the site, where the friend signs in and plays as a member", async () => {
  const placeholder = await listenOnLoopback(() => {});
  const { origin, port } = new URL(placeholder.url);
  const api = await startCommand({}, ["--game-url", `${origin}/play?game={gameId}`]);
  placeholder.down();
  const ana = await (await startSite(api, port)).signIn("Ana");
  await ana.getByRole("link", { name: "Play" }).click();
  await button(ana, "Invite a friend").click();
  await ana.getByLabel("Only the players may watch").check();
  await button(ana, "Back").click();
  const link = await inviteFriend(ana);
  expect(link).toMatch(new RegExp(`^${origin}/play\\?game=[0-9a-f]{32}&code=\\w{4}-\\w{4}$`));
  const code = new URL(link).searchParams.get("code");
  expect((await fetch(`${api.url}/j/${code}`, { redirect: "manual" })).headers.get("location")).toBe(link);

  // The inviter's own link leads to their own seat.
  await ana.goto(link);
  await button(ana, "Add a bot").waitFor();
  const bo = await visit(link, { also: api.url, expected: /404/ });
  await button(bo, "Sign in as Bo").click();
  await button(bo, "Take a seat").click();
  await ana.getByRole("group", { name: "Bo" }).waitFor();
  // The code has ended with the start, and the link still works for a player.
  await bo.reload();
  await bo.locator(".seat.own").getByText("Bo").waitFor();
});
