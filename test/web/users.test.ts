import { expect, it } from "vitest";
import { AUTO, UNEVENTFUL } from "../support/api.js";
import { appsWith, OTHER_KEY, siteOn, tokenOf } from "../support/apps.js";
import {
  button,
  fromMenu,
  heard,
  inviteFriend,
  LEGAL,
  overflowing,
  PHONE,
  playOn,
  sees,
  seriousFaults,
  useBrowser,
} from "../support/browser.js";
import { useServer } from "../support/server.js";

const server = useServer({ ...appsWith(), ANONYMOUS_GAMES: "off" });
const site = siteOn(server);
const { visit, blog } = useBrowser(server);
const UNEVENTFUL_RULES = { ...UNEVENTFUL, rules: {} };
const signedIn = async (token, options) =>
  visit(await blog(`<trash-game user-token="${token}" lobby="a" pace="0"></trash-game>`), options);
const entries = async (page) =>
  (await page.locator(".games li").allInnerTexts()).map((text) =>
    text
      .replace(/\d+:\d\d\s[AP]M|[A-Z][a-z]{2} \d+/, "")
      .replace(/\s+/g, " ")
      .trim(),
  );

it("shows a user what waits for them first, their invitations and the leaderboard, and goes on on another device", async () => {
  const mine = await site.open(["ana", "bo"], { rules: {} });
  const theirs = await site.open(["cy", "ana"], { rules: {} });
  await site.win("ana", "<img src=x>");
  const [taken, refused] = [await site.open(["di"], { invite: ["ana"] }), await site.open(["ed"], { invite: ["ana"] })];
  const phone = await signedIn(tokenOf("ana"), PHONE);
  await expect
    .poll(() => entries(phone))
    .toEqual([
      "bo Your turn",
      "di invites you Accept Decline",
      "ed invites you Accept Decline",
      "cy Their turn",
      "<img src=x> Won",
    ]);
  expect(await phone.getByRole("row").nth(1).innerText()).toMatch(/^1\s+ana\s+1\s+1$/);
  expect(await overflowing(phone)).toEqual([]);
  expect(await seriousFaults(phone)).toEqual([]);

  await theirs.move(0, AUTO);
  await expect.poll(async () => (await entries(phone))[1]).toBe("cy Your turn");
  await button(phone, "Decline").last().click();
  await expect.poll(async () => (await refused.read()).status).toBe("cancelled");
  await expect.poll(() => button(phone, "Accept").count()).toBe(1);
  await button(phone, "Accept").click();
  await phone.getByText("Round 1").first().waitFor();
  expect((await taken.read()).status).toBe("playing");
  await fromMenu(phone, "My games");
  await phone.getByRole("button", { name: /^bo .* Your turn$/ }).click();
  await playOn([phone], undefined, 1);

  const desktop = await signedIn(tokenOf("ana"));
  await desktop.getByRole("button", { name: /^bo .* Your turn$/ }).click();
  await playOn([desktop], undefined, 1);
  await expect.poll(async () => (await mine.read()).version).toBeGreaterThan(7);
  expect((await heard(desktop))[0]).toMatchObject({ gameId: mine.id, mine: true });
});

it("takes a fresh token on a live element, and another user's", async () => {
  const page = await signedIn(tokenOf("fay"), { expected: /401/ });
  const replace = (next) =>
    page.locator("trash-game").evaluate((element, value) => element.setAttribute("user-token", value), next);
  await button(page, "Play against a bot").waitFor();
  // It is signed only now, as a busy machine takes seconds to open a page.
  const token = tokenOf("fay", { expiresIn: 8 });
  await replace(token);
  await button(page, "Play against a bot").click();
  await page.locator(LEGAL).waitFor();
  await expect.poll(async () => (await server.call("GET", "/v1/users/me", { token })).status).toBe(401);
  await replace(tokenOf("fay"));
  await playOn([page], undefined, 3);
  await fromMenu(page, "My games");
  await button(page, "Play against a bot").click();
  await page.locator(LEGAL).first().waitFor();
  await replace(tokenOf("gil"));
  await button(page, "Play against a bot").waitFor();
  expect(await entries(page)).toEqual([]);
});

it("plays as the same guest of an app after a reload, and matches a guest with a user", async () => {
  const guest = await visit(await blog('<trash-game app="site" lobby="a" pace="0"></trash-game>'));
  await guest.getByLabel("Your name").fill("Gus");
  await button(guest, "Find an opponent").click();
  await guest.getByText("Looking for an opponent").waitFor();
  await button(await signedIn(tokenOf("hal")), "Find an opponent").click();
  await fromMenu(guest, "My games");
  await guest.reload();
  await expect.poll(() => entries(guest)).toEqual(["hal Your turn"]);
});

it("says before offering anything that games here are not for just anyone", async () => {
  const page = await visit(await blog("<trash-game></trash-game>"));
  await page.getByText("Games here are for this site's own players").waitFor();
  expect(await page.getByRole("button").count()).toBe(0);
});

it("lets a slow game wait for a user who goes to their list, where its creator finds the host's buttons on any device", async () => {
  const ivy = await signedIn(tokenOf("ivy"));
  const game = server.gameAt((await inviteFriend(ivy, "Take turns over days")).split("/").at(-1));
  expect(await game.read()).toMatchObject({ awayAfter: null, timer: null });
  const phone = await signedIn(tokenOf("ivy"), PHONE);
  await phone.getByRole("button", { name: "Open seat" }).click();
  await button(phone, "Add a bot").waitFor();

  await button(ivy, "My games").click();
  expect(await server.gameAt((await inviteFriend(ivy)).split("/").at(-1)).read()).toMatchObject({ awayAfter: 30 });
});

it("keeps the list true as games change elsewhere, with dates, and leads to the next game", async () => {
  const [first, second] = [
    await site.open(["jo", "kim"], UNEVENTFUL_RULES),
    await site.open(["jo", "lee"], UNEVENTFUL_RULES),
  ];
  const three = await site.open(["max", "jo", "ned"]);
  const page = await signedIn(tokenOf("jo"));
  await expect.poll(() => entries(page)).toEqual(["kim Your turn", "lee Your turn", "max, ned Their turn"]);
  expect(await page.locator("time").first().getAttribute("datetime")).toBe(first.created.game.updatedAt);
  await three.delete("/players/1", { token: tokenOf("jo") });
  await expect.poll(async () => (await entries(page)).at(-1)).toBe("max, ned You left");

  await page.getByRole("button", { name: "kim" }).click();
  await page.locator(LEGAL).waitFor();
  await first.move(0, AUTO);
  await sees(page, "They are not here right now, and the game waits");
  await button(page, "Next game").click();
  await page.getByRole("group", { name: "lee" }).waitFor();
  expect((await heard(page)).at(-1).gameId).toBe(second.id);
});

it("tells the page's author of a token with a wrong key, and the visitor of one that has run out", async () => {
  const errors = [];
  const prepare = (page) => page.on("console", (line) => errors.push(line.text()));
  const wrong = await signedIn(tokenOf("oz", { key: OTHER_KEY }), { expected: /401|user-token/, prepare });
  await sees(wrong, "not signed with HS256 under one of its app's keys");
  await sees(wrong, "could not sign you in");
  expect(errors.filter((line) => line.includes("user-token was refused"))).toHaveLength(1);
  await sees(await signedIn(tokenOf("oz", { expiresIn: -10 }), { expected: /401/ }), "Your sign-in has run out");
});

it("reads a user's totals again soon, as the first read may come before their last game is counted", async () => {
  await site.win("flo", "gus");
  const reads = [];
  const prepare = (page) => page.on("request", (request) => request.url().endsWith("/users/me") && reads.push(request));
  await signedIn(tokenOf("flo"), { prepare });
  await expect.poll(() => reads.filter((read) => read.method() === "GET").length, { timeout: 30_000 }).toBe(2);
});
