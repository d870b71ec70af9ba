import { afterAll, expect, it } from "vitest";
import { times } from "../support/api.js";
import { ADMIN_KEY, appsWith, KEY, OTHER_KEY, seated, siteOn, withKey } from "../support/apps.js";
import { button, PHONE, seriousFaults, useBrowser } from "../support/browser.js";
import { confirm, consoleOn, fits, heading, plain, rows, smallTargets } from "../support/console.js";
import { startReceiver } from "../support/receiver.js";
import { startServer, useServer } from "../support/server.js";

const receiver = await startReceiver(undefined, afterAll);
const server = useServer(appsWith({ webhook: receiver.hook({ url: `${receiver.url}/${"w".repeat(80)}` }) }));
const site = siteOn(server);
const { visit } = useBrowser(server);
const open = consoleOn(server, visit);
const failing = async () => (await site.get("/v1/apps/site/webhook")).failing;

it("opens on the games now, and leads from a count to its games", async () => {
  await Promise.all([site.win("a", "b"), site.open(["c", "d"]), site.open(["e", "f"])]);
  await server.create({ players: seated("gus"), seats: 2 }, withKey());
  await expect.poll(() => site.get("/v1/apps/site/stats")).toMatchObject({ playing: 2, waiting: 1 });
  const page = await open(KEY);
  await page.getByText("In the last 30 days: 4 created, 1 finished, 0 cancelled.").waitFor();
  await page.getByText("No delivery is failing.").waitFor();
  expect(await button(page, "Retry all").count()).toBe(0);
  expect(await page.locator("dd").allInnerTexts()).toEqual(["2", "1"]);
  await page.getByRole("link", { name: "1 waiting" }).click();
  await heading(page, "Games").waitFor();
  expect((await page.locator("main li a").allInnerTexts()).map(plain)).toEqual(["gus"]);
});

it("draws each day to scale, and gives the numbers as a table by their day in UTC", async () => {
  const days = [
    { date: "2026-02-28", created: 40, finished: 10, cancelled: 3 },
    { date: "2026-03-01", created: 0, finished: 0, cancelled: 0 },
    { date: "2026-03-02", created: 20, finished: 80, cancelled: 0 },
  ];
  const page = await open(KEY, { at: "#users=1", timezoneId: "America/Los_Angeles", locale: "en-US" });
  // The server's clock cannot be moved to make games on other days.
  await page.route("**/stats?*", (route) => route.fulfill({ json: { waiting: 0, playing: 0, days } }));
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByText("Show as a table").click();
  const heights = await page
    .getByRole("img", { name: "games by day" })
    .evaluate((chart) =>
      [...chart.querySelectorAll("rect")].map((bar) =>
        Math.round((100 * bar.getBoundingClientRect().height) / chart.clientHeight),
      ),
    );
  expect(heights).toEqual([50, 13, 0, 0, 25, 100]);
  expect((await page.getByRole("row").allInnerTexts()).map(plain).slice(1)).toEqual([
    "Mar 2 20 80 0",
    "Mar 1 0 0 0",
    "Feb 28 40 10 3",
  ]);
});

it("pages through failing deliveries on a phone, sends a test and retries all", async () => {
  receiver.answer = (response) => response.writeHead(410).end();
  const games = await times(23, (index) => site.open([`p${index}`, `q${index}`]));
  await expect.poll(failing).toBe(23);
  const page = await open(ADMIN_KEY, PHONE);
  await page.getByText("Deliveries are failing in 23 games.").waitFor();
  const list = rows(page, "Failing deliveries");
  expect(await list.count()).toBe(20);
  await button(page, "Show more").tap();
  await expect.poll(() => list.count()).toBe(23);
  const links = await list.getByRole("link").evaluateAll((all) => all.map(({ hash }) => hash));
  expect(links.sort()).toEqual(games.map(({ id }) => `#game=${id}`).sort());
  expect(await list.first().innerText()).toMatch(/1 pending, disabled\. Last try .* The receiver answered 410/);

  await button(page, "Send a test").tap();
  await page.getByText("The test failed. The receiver answered 410").waitFor();
  await page.getByText("Show as a table").tap();
  expect([await fits(page), await smallTargets(page), await seriousFaults(page)]).toEqual([true, [], []]);

  receiver.answer = (response) => response.end();
  await button(page, "Send a test").tap();
  await page.getByText(/The test was delivered: 200 in \d+ ms/).waitFor();
  await confirm(page, "Retry all", "Retry");
  await expect.poll(failing).toBe(0);
  await button(page, "Refresh").tap();
  await page.getByText("No delivery is failing.").waitFor();
});

it("shows the admin another app, which has no games and no webhook", async () => {
  const page = await open(ADMIN_KEY, { expected: /404/ });
  await page.getByRole("combobox", { name: "App" }).selectOption("other");
  await button(page, "Show").click();
  await page.getByText("There was no game in the last 30 days.").waitFor();
  await page.getByText("This app has no webhook.").waitFor();
});

it("leads to the games in a deployment that has no app", async () => {
  const bare = await startServer({ ADMIN_KEY, APPS: "{}" });
  const page = await open(ADMIN_KEY, { base: bare.url });
  await page.getByRole("link", { name: "List the games" }).click();
  await heading(page, "Games").waitFor();
});

it.each(["#app=other&status=playing", "#games=1&app=other", "#status=waiting"])(
  "still lists games at %s",
  async (at) => {
    await heading(await open(OTHER_KEY, { at }), "Games").waitFor();
  },
);
