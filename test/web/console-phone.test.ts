import { expect, it } from "vitest";
import { ADMIN_KEY, appsWith, seated, siteOn, withKey } from "../support/apps.js";
import { button, PHONE, seriousFaults, useBrowser } from "../support/browser.js";
import { consoleOn, fits, heading, smallTargets } from "../support/console.js";
import { useServer } from "../support/server.js";

const server = useServer(appsWith());
const site = siteOn(server);
const { visit } = useBrowser(server);
const open = consoleOn(server, visit);
const LONG_ID = "W".repeat(128);

it("fits every page on a phone, with targets of 44 pixels and no serious accessibility fault", async () => {
  await site.win(LONG_ID, "i");
  const game = await server.create({ players: seated(LONG_ID, "i"), invite: ["j"], chat: "text" }, withKey());
  await game.post("/chat", { token: game.tokens[1], body: { text: "W".repeat(200) } });
  await expect.poll(() => site.gamesOf(LONG_ID)).toHaveLength(2);
  await expect.poll(async () => (await site.user("i")).played).toBe(1);
  const page = await open(ADMIN_KEY, { ...PHONE, at: "#games=1&app=site" });
  const faults = async () => ({
    fits: await fits(page),
    small: await smallTargets(page),
    axe: await seriousFaults(page),
  });
  const none = { fits: true, small: [], axe: [] };
  await heading(page, "Games").waitFor();

  for (const [hash, title] of [
    ["users=1", "Users"],
    [`games=1&app=site&user=${LONG_ID}`, "Games"],
    ["leaderboard=all", "Leaderboard"],
    [`game=${game.id}`, "Game"],
    ["game=typo", "No such game"],
    ["user=typo", "No such user"],
    [`user=${LONG_ID}`, "W".repeat(40)],
  ]) {
    await page.goto(`${server.url}/console#${hash}`);
    await heading(page, title).waitFor();
    expect(await faults(), hash).toEqual(none);
  }
  await button(page, "Rename user").tap();
  expect(await faults()).toEqual(none);
});
