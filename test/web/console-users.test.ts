import { expect, it } from "vitest";
import { outcome, times } from "../support/api.js";
import { ADMIN_KEY, appsWith, as, KEY, OTHER_KEY, seated, siteOn, withKey } from "../support/apps.js";
import { button, useBrowser } from "../support/browser.js";
import { confirm, consoleOn, heading, MARKUP, plain, rows } from "../support/console.js";
import { startServer, useServer } from "../support/server.js";

const server = useServer(appsWith());
const site = siteOn(server);
const { visit } = useBrowser(server);
const open = consoleOn(server, visit);
const openUser = (user, key = KEY) => open(key, { at: `#${new URLSearchParams({ app: "site", user })}` });
const seat = (userId, name, key = KEY) => server.create({ players: [{ userId, name }], seats: 2 }, withKey(key));
const found = async (name, app = "site") =>
  (await site.get(`/v1/apps/${app}/users?limit=50&name=${encodeURIComponent(name)}`, withKey(ADMIN_KEY))).users;
const links = async (page) => (await page.locator("main li a").allInnerTexts()).map(plain);
const totals = (page) => page.locator("dd").allInnerTexts();
const question = async (page) => plain(await page.locator("#question").innerText());

async function find(page, name) {
  await page.getByLabel("Name starts with").fill(name);
  await button(page, "Find").click();
}

it("finds users by the start of their name, in the chosen app, and opens one whose id needs escaping", async () => {
  const id = "auth0|a/b?c#d&e+f %";
  await Promise.all([seat(id, "Žofie"), seat("z2", "Zora"), seat("z3", "Žaneta", OTHER_KEY)]);
  await expect
    .poll(async () => [...(await found("z")), ...(await found("ž")), ...(await found("ž", "other"))])
    .toHaveLength(3);
  const page = await open(ADMIN_KEY, { at: "#games=1" });
  await page.getByRole("link", { name: "Users" }).click();
  await find(page, "nobody");
  await page.getByText("No user's name starts so.").waitFor();
  await page.getByRole("combobox", { name: "App" }).selectOption("other");
  await find(page, "ž");
  await expect.poll(() => links(page)).toEqual(["Žaneta"]);
  await page.getByRole("combobox", { name: "App" }).selectOption("site");
  await button(page, "Find").click();
  await expect.poll(() => links(page)).toEqual(["Žofie"]);
  await page.getByRole("link", { name: "Žofie" }).click();
  await heading(page, "Žofie").waitFor();
  await page.getByText(`${id} · site`).waitFor();
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Žofie");
});

it("pages through the users that it finds", async () => {
  const names = Array.from({ length: 21 }, (_, index) => `Many ${index + 10}`);
  await times(3, (game) => site.open(names.slice(game * 7, game * 7 + 7)));
  await expect.poll(() => found("many")).toHaveLength(21);
  const page = await open(KEY, { at: "#users=1&name=many" });
  await button(page, "Show more").click();
  await expect.poll(() => links(page)).toEqual(names);
});

it("leads from the leaderboard and from a game to a user's totals, games and invitations", async () => {
  const won = await site.win("ida", "jo");
  await site.open(["ida", "kit"]);
  await server.create({ players: seated("lev"), invite: ["ida"] }, withKey());
  await expect.poll(() => site.gamesOf("ida")).toHaveLength(2);
  await expect.poll(() => site.gamesOf("ida", "?status=finished")).toEqual([won.id]);
  await expect.poll(async () => (await site.get("/v1/users/ida/invitations")).games).toHaveLength(1);
  await expect.poll(() => site.user("jo")).toMatchObject({ name: "jo", played: 1 });
  const page = await open(KEY, { at: "#leaderboard=all" });
  await page.getByRole("link", { name: "ida", exact: true }).click();
  await heading(page, "ida").waitFor();
  expect(await totals(page)).toEqual(["1", "1", "1"]);
  expect(await links(page)).toEqual(["lev, ida (invited)", "ida, kit", "ida, jo"]);

  await page.getByRole("combobox", { name: "Status" }).selectOption("finished");
  await button(page, "Show").click();
  await expect.poll(() => links(page)).toEqual(["lev, ida (invited)", "ida, jo"]);
  await page.getByRole("link", { name: "ida, jo" }).click();
  await rows(page, "Players").getByRole("link", { name: "jo" }).click();
  await heading(page, "jo").waitFor();
  expect((await totals(page)).slice(0, 2)).toEqual(["1", "0"]);
});

it("renames a user everywhere, and gives the name back", async () => {
  const game = await seat("u1", MARKUP);
  await expect.poll(() => site.gamesOf("u1")).toHaveLength(1);
  const page = await openUser("u1", ADMIN_KEY);
  await heading(page, MARKUP).waitFor();
  await button(page, "Rename user").press("Enter");
  expect(await page.locator("img").count()).toBe(0);
  await page.keyboard.type("Kind");
  await page.keyboard.press("Enter");
  await heading(page, "Kind").waitFor();
  await expect.poll(async () => (await game.read()).players[0].name).toBe("Kind");
  expect((await seat("u1", "Rude")).created.game.players[0].name).toBe("Kind");

  await confirm(page, "Unlock name", "Unlock");
  await page.getByRole("status").getByText("chooses their own name").waitFor();
  expect((await seat("u1", "Mine")).created.game.players[0].name).toBe("Mine");
});

it("bans a user, and lifts the ban", async () => {
  const game = await site.open(["max", "ned"]);
  await expect.poll(() => site.gamesOf("max")).toHaveLength(1);
  const tryToPlay = async () => outcome(await server.call("POST", "/v1/games", as("max", { body: {} })));
  const page = await openUser("max", ADMIN_KEY);
  await confirm(page, "Ban user", "Ban");
  await page.getByText("max · site · banned").waitFor();
  expect(await tryToPlay()).toBe("403 banned");
  await expect.poll(async () => (await game.read()).players[0].status).toBe("resigned");
  await confirm(page, "Unban user", "Unban");
  await button(page, "Ban user").waitFor();
  expect(await tryToPlay()).toBe("201");
});

it("names the user whom it is about to erase, who then does not exist", async () => {
  const game = await seat("u2", "Olga");
  await expect.poll(() => site.gamesOf("u2")).toHaveLength(1);
  const page = await openUser("u2", ADMIN_KEY);
  await button(page, "Erase user").click();
  expect(await question(page)).toMatch(/^Erase Olga \(id u2\) from every game of site\?/);
  await button(page, "Erase").click();
  await page.getByText("Erasing has begun").waitFor();
  await heading(page, "Users").waitFor();
  await expect.poll(async () => JSON.stringify(await game.log())).not.toContain("Olga");
  await page.goBack();
  await heading(page, "No such user").waitFor();
});

it("offers nothing to erase for an id that nobody has, and keeps it to be corrected", async () => {
  await seat("pia", "Pia");
  await expect.poll(() => site.gamesOf("pia")).toHaveLength(1);
  const page = await open(KEY, { at: "#games=1&app=site&user=pja" });
  await page.getByText("There is no such game.").waitFor();
  expect(await button(page, "Erase user").count()).toBe(0);
  await page.getByRole("link", { name: "Open this user's page" }).click();
  await heading(page, "No such user").waitFor();
  expect(await button(page, "Erase user").count()).toBe(0);
  const field = page.getByLabel("A user's id");
  expect(await field.inputValue()).toBe("pja");
  await field.fill("pia");
  await field.press("Enter");
  await heading(page, "Pia").waitFor();
});

it("erases someone whom only a declined invitation names", async () => {
  const invite = [{ userId: "u3", name: "Rut" }, "u4"];
  const game = await server.create({ players: seated("quin"), invite }, withKey());
  await game.post("/decline", as("u3"));
  await expect.poll(async () => (await site.get("/v1/users/u3/invitations")).games).toEqual([]);
  const page = await open(KEY, { at: `#game=${game.id}` });
  await page.getByRole("link", { name: "Rut" }).click();
  await heading(page, "Rut").waitFor();
  await confirm(page, "Erase user", "Erase");
  await expect.poll(async () => JSON.stringify(await game.log())).not.toContain("Rut");
});

it("shows the ban of a user who has nothing else, so that it can be lifted", async () => {
  await server.call("PUT", "/v1/users/u5/ban", withKey());
  const page = await openUser("u5");
  await heading(page, "User with no name").waitFor();
  expect(await button(page, "Erase user").count()).toBe(0);
  await confirm(page, "Unban user", "Unban");
  await page.getByText("The ban is lifted.").waitFor();
  expect((await site.user("u5")).banned).toBe(false);
});

it("says that a deployment with no app has no users", async () => {
  const { url } = await startServer({ ADMIN_KEY, APPS: "{}" });
  const page = await open(ADMIN_KEY, { base: url, at: "#users=1" });
  await page.getByText("Only an app has users").waitFor();
});
