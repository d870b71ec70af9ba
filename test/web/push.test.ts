// The element's notifications, from the offer to a tap, with the real server and a push service on loopback.
import { expect, it } from "vitest";
import { AUTO, times, UNEVENTFUL } from "../support/api.js";
import { appsWith, as, KEY, seated, tokenOf, withKey } from "../support/apps.js";
import {
  button,
  fromMenu,
  inviteFriend,
  LEGAL,
  overflowing,
  PHONE,
  sees,
  seriousFaults,
  useBrowser,
} from "../support/browser.js";
import { launch } from "../support/process.js";
import { startPushService } from "../support/push-service.js";
import { startServer, useServer } from "../support/server.js";
import { deliver, shown, standInForPushManager, startSite, tap } from "./push-browser.js";

const server = useServer(appsWith());
const { visit, newTab, busyPage } = useBrowser(server);
const WORKER = 'push-worker="/trash-worker.js"';
const OFFER = "Notify me";

const tagFor = (userId, more = WORKER) => `<trash-game user-token="${tokenOf(userId)}" pace="0" ${more}></trash-game>`;
const subscriptionsOf = async (userId, api = server) =>
  (await api.call("GET", `/v1/users/${userId}/push-subscriptions`, withKey())).body.subscriptions;
const switchIn = (page) => page.getByRole("checkbox", { name: "Notifications" });
const setOnElement = (page, properties) =>
  page.locator("trash-game").evaluate((element, values) => void Object.assign(element, values), properties);
const scopesIn = (page) =>
  page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).map(({ scope }) => scope));

/** A slow game in which the rival is on turn, and `moveRival` plays that turn. */
async function slowGame(userId, more = {}, api = server) {
  const rival = `${userId}-rival`;
  const game = await api.create({ players: seated(rival, userId), ...UNEVENTFUL, ...more }, withKey());
  const moveRival = async () => {
    while ((await game.read()).turn.seat === 0) await game.post("/moves", as(rival, { body: AUTO }));
  };
  return Object.assign(game, { moveRival });
}

/** A browser at `url` whose subscriptions are at a push service on loopback. */
async function visitWithPush(url, options = {}) {
  const browsers = [];
  const manager = standInForPushManager(async (pushKey) => {
    browsers.push((await startPushService(pushKey)).subscribe());
    return browsers.at(-1).subscription;
  });
  const prepare = (page) => manager.install(page.context());
  const page = await visit(url, { permissions: ["notifications"], prepare, ...options });
  /** Passes on the last message that the server has sent to the latest subscription, and gives its notification. */
  const receive = async () => {
    await expect.poll(() => browsers.at(-1).messages.at(-1)).toHaveProperty("notification");
    const { text } = browsers.at(-1).tries.at(-1);
    const { notification } = JSON.parse(text);
    await deliver(page, text);
    await expect.poll(() => shown(page)).toMatchObject([{ title: notification.title, tag: notification.tag }]);
    return notification;
  };
  return { page, manager, receive };
}

/** The user is at the table of a slow game, on a page that names it. */
async function atTable(userId, { more = WORKER, scripts, game: settings, ...options } = {}) {
  const game = await slowGame(userId, settings);
  const url = await startSite(server.url, () => tagFor(userId, `game-id="${game.id}" ${more}`), scripts);
  return { game, url, ...(await visitWithPush(url, options)) };
}

/** The user is at their list of games. */
async function atList(userId, options) {
  const url = await startSite(server.url, () => tagFor(userId));
  return { url, ...(await visitWithPush(`${url}/club?p=7#comments`, options)) };
}

async function turnOn(page, from = OFFER) {
  await button(page, from).click();
  await button(page, "Turn on").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** The menu's switch shows that the code for notifications has loaded, and that the server has a key. */
async function expectNoOffer(page) {
  await button(page, "Menu").click();
  await switchIn(page).waitFor();
  expect(await button(page, OFFER).count()).toBe(0);
}

it("offers notifications while a rival is away, asks only after a tap, and turns them off again", async () => {
  const { page, manager } = await atTable("ana", PHONE);
  await sees(page, "They are not here right now");
  await button(page, OFFER).click();
  await sees(page, "even with this page closed");
  expect(await overflowing(page)).toEqual([]);
  expect(await seriousFaults(page)).toEqual([]);
  expect([manager.asked, await scopesIn(page)]).toEqual([0, []]);

  await button(page, "Turn on").dblclick();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  const subscriptions = await subscriptionsOf("ana");
  expect(subscriptions).toHaveLength(1);
  const { pushKey } = (await server.call("GET", "/v1/health")).body;
  expect(Buffer.from(manager.current.key).toString("base64url")).toBe(pushKey);

  await page.reload();
  await expectNoOffer(page);
  expect([manager.asked, await subscriptionsOf("ana")]).toEqual([1, subscriptions]);
  await switchIn(page).uncheck();
  await expect.poll(() => subscriptionsOf("ana")).toEqual([]);
  expect([manager.current, await scopesIn(page)]).toEqual([null, []]);
  expect(await button(page, OFFER).count()).toBe(0);
});

it("remembers Not now, and can still be turned on in the menu", async () => {
  const { page, manager } = await atTable("bo");
  await button(page, OFFER).click();
  await button(page, "Not now").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.reload();
  await sees(page, "They are not here right now");
  await expectNoOffer(page);
  expect(manager.asked).toBe(0);
  await switchIn(page).check();
  await expect.poll(() => subscriptionsOf("bo")).toHaveLength(1);
});

it.each([
  ["a live game", { awayAfter: 600 }],
  ["a game with a short timer", { timer: { seconds: 300 } }],
])("makes no offer in %s", async (name, game) => {
  const { page } = await atTable(name.replaceAll(" ", "-"), { game });
  await sees(page, /They (are not here|have left)/);
  await expectNoOffer(page);
});

it("takes the offer back while the rival is at the table", async () => {
  const { page, game } = await atTable("cy");
  await button(page, OFFER).waitFor();
  const rival = await visit(await busyPage(tagFor("cy-rival", `game-id="${game.id}"`)));
  await button(page, OFFER).waitFor({ state: "detached" });
  await rival.close();
  await button(page, OFFER).waitFor();
});

it("shows the server's message, and a tap opens that game on the site's page with the user seated", async () => {
  const { page, url, receive } = await atList("di");
  await turnOn(page, "Notifications");
  const game = await slowGame("di");
  await game.moveRival();
  expect((await receive()).tag).toBe(game.id);
  const address = `${url}/club?p=7&trash-game=${game.id}`;
  expect(await tap(page, game.id)).toEqual([{ opened: address }]);

  const tab = await newTab(page, address);
  await tab.locator(LEGAL).first().waitFor();
  expect(tab.url()).toBe(`${url}/club?p=7`);
  await fromMenu(tab, "My games");
  await tab.reload();
  await sees(tab, "Waiting for you");
});

it("clears a game's notification when it is opened, and a tap then focuses the tab that has it", async () => {
  const { page, url, receive } = await atList("ed");
  await turnOn(page, "Notifications");
  const game = await slowGame("ed");
  await game.moveRival();
  await receive();
  await page.getByRole("button", { name: "Your turn" }).click();
  await expect.poll(() => shown(page)).toEqual([]);

  // A push service may be late.
  const tapLateMessage = async () => {
    await receive();
    return tap(page, game.id);
  };
  expect(await tapLateMessage()).toEqual([{ focused: page.url() }]);
  await fromMenu(page, "My games");
  await sees(page, "Waiting for you");
  expect(await tapLateMessage()).toEqual([{ opened: `${url}/club?p=7&trash-game=${game.id}` }]);
});

it("follows the page's language", async () => {
  const { page, receive } = await atList("flo");
  await turnOn(page, "Notifications");
  const sentAgain = page.waitForResponse((reply) => /push-subscriptions$/.test(reply.url()) && reply.status() === 201);
  await setOnElement(page, { lang: "cs" });
  await sentAgain;
  await button(page, "Oznámení").click();
  await sees(page, "Oznámení jsou zapnutá.");
  await (await slowGame("flo")).moveRival();
  expect((await receive()).lang).toBe("cs");
  expect(await subscriptionsOf("flo")).toHaveLength(1);
});

it("says so when the browser blocks notifications, and offers them no more", async () => {
  // Without a window, Chromium answers the question with Block.
  const { page, manager } = await atTable("gus", { permissions: undefined });
  await button(page, OFFER).waitFor();
  expect([manager.asked, await page.evaluate(() => Notification.permission)]).toEqual([0, "default"]);
  await button(page, OFFER).click();
  await button(page, "Turn on").click();
  await sees(page, "Your browser blocks notifications");
  await button(page, "Close").click();
  await expectNoOffer(page);
  await sees(page, "Your browser blocks notifications");
  expect([await switchIn(page).isChecked(), await subscriptionsOf("gus")]).toEqual([false, []]);
});

it("says so when the worker, the push service or the server fails, and works at the next try", async () => {
  const { page, manager } = await atTable("hal", { more: 'push-worker="/missing.js"', expected: /404|ERR_FAILED/ });
  const fails = async () => {
    await button(page, "Turn on").click();
    await sees(page, "could not be turned on");
    await expect.poll(() => scopesIn(page)).toEqual([]);
    expect([manager.current, await subscriptionsOf("hal")]).toEqual([null, []]);
  };
  await button(page, OFFER).click();
  await fails();
  await setOnElement(page, { pushWorker: "/trash-worker.js" });
  manager.fails = true;
  await fails();
  manager.fails = false;
  await page.route(/push-subscriptions/, (route) => route.abort());
  await fails();
  await page.unroute(/push-subscriptions/);
  await button(page, "Turn on").click();
  await expect.poll(() => subscriptionsOf("hal")).toHaveLength(1);
});

it("has no switch in a frame on another origin, and tells the author of a worker on one", async () => {
  const game = await slowGame("ida");
  const url = await startSite(server.url, () => tagFor("ida", `game-id="${game.id}" ${WORKER}`));
  const errors = [];
  const foreign = tagFor("ida", `game-id="${game.id}" push-worker="${server.url}/push-worker.js"`);
  const page = await visit(await busyPage(`<iframe src="${url}" width="600" height="700"></iframe>${foreign}`), {
    also: url,
    permissions: ["notifications"],
    expected: /push-worker/,
    prepare: (opened) => opened.on("console", (line) => line.type() === "error" && errors.push(line.text())),
  });
  for (const part of [page.frameLocator("iframe"), page]) {
    await sees(part, "They are not here right now");
    await button(part, "Menu").click();
    await button(part, "Resign").waitFor();
    expect([await switchIn(part).count(), await button(part, OFFER).count()]).toEqual([0, 0]);
  }
  expect(errors).toEqual([expect.stringContaining("must be a script on this page's own origin")]);
});

it("leaves the site's own service worker in its place", async () => {
  const { page, url } = await atTable("jo", { scripts: { "/own.js": "" } });
  await page.evaluate(() => navigator.serviceWorker.register("/own.js").then(() => navigator.serviceWorker.ready));
  const siteWorker = () =>
    page.evaluate(async () => (await navigator.serviceWorker.getRegistration()).active.scriptURL);
  await turnOn(page);
  expect([await siteWorker(), (await scopesIn(page)).length]).toEqual([`${url}/own.js`, 2]);
  await button(page, "Menu").click();
  await switchIn(page).uncheck();
  await expect.poll(() => subscriptionsOf("jo")).toEqual([]);
  await page.reload();
  await expectNoOffer(page);
  expect([await siteWorker(), await scopesIn(page)]).toEqual([`${url}/own.js`, [`${url}/`]]);
});

it("ends a user's notifications when someone else or nobody is signed in, and starts them when the user is back", async () => {
  const { page, manager, receive } = await atList("kim");
  await turnOn(page, "Notifications");
  await (await slowGame("kim")).moveRival();
  await receive();
  for (const other of [tokenOf("lee"), null]) {
    const [before] = await subscriptionsOf("kim");
    await setOnElement(page, { userToken: other });
    await expect.poll(() => scopesIn(page)).toEqual([]);
    expect(manager.current).toBeNull();
    await setOnElement(page, { userToken: tokenOf("kim") });
    await expect.poll(() => subscriptionsOf("kim")).toEqual([expect.not.objectContaining({ id: before.id })]);
    expect(await shown(page)).toEqual([]);
  }
  expect([manager.asked, await subscriptionsOf("lee")]).toEqual([1, []]);
});

it("offers a guest notifications while an invitation waits, and keeps them with the guest's games", async () => {
  const url = await startSite(server.url, () => `<trash-game app="site" ${WORKER}></trash-game>`);
  const { page, manager } = await visitWithPush(url);
  await inviteFriend(page, "Take turns over days");
  await turnOn(page);
  await setOnElement(page, { userToken: tokenOf("max") });
  const subscribed = page.waitForResponse((reply) => /push-subscriptions$/.test(reply.url()) && reply.status() === 201);
  await button(page, "Keep them").click();
  const { id } = await (await subscribed).json();
  await expect.poll(() => subscriptionsOf("max")).toMatchObject([{ id }]);
  expect(manager.asked).toBe(1);
});

it("subscribes again when the deployment has a new key", async () => {
  const withVapid = (byte) => ({
    ...appsWith(),
    VAPID_KEY: Buffer.alloc(32, byte).toString("base64url"),
    VAPID_SUBJECT: "mailto:club@example.com",
  });
  const api = await startServer(withVapid(1));
  const url = await startSite(api.url, () => tagFor("ned"));
  const { page, manager, receive } = await visitWithPush(url, { also: api.url });
  await turnOn(page, "Notifications");
  const [before] = await subscriptionsOf("ned", api);
  await page.goto("data:,");
  await api.restart(withVapid(2));
  await page.goto(url);
  await expect.poll(() => subscriptionsOf("ned", api)).toEqual([expect.not.objectContaining({ id: before.id })]);
  const { pushKey } = (await api.call("GET", "/v1/health")).body;
  expect(Buffer.from(manager.current.key).toString("base64url")).toBe(pushKey);
  await (await slowGame("ned", {}, api)).moveRival();
  await receive();
});

it("ends the oldest subscription for an eleventh browser", async () => {
  const { page } = await atList("oz", { expected: /409/ });
  const service = await startPushService();
  const add = async () =>
    (await server.call("POST", "/v1/users/me/push-subscriptions", as("oz", { body: service.subscribe().subscription })))
      .body.id;
  const oldest = await add();
  const others = await times(9, add);
  await turnOn(page, "Notifications");
  const ids = (await subscriptionsOf("oz")).map(({ id }) => id);
  expect(ids).toHaveLength(10);
  expect(ids).toEqual(expect.arrayContaining(others));
  expect(ids).not.toContain(oldest);
});

it("works on the example site, where a tap leads to the game's own page and signing out ends it", async () => {
  const site = launch(process.execPath, ["examples/site.mjs", server.url, "site", "0"], {
    env: { ...process.env, TRASH_APP_KEY: KEY },
  });
  const [url] = await site.printed(/http:\S+(?=\n)/);
  const { page, receive } = await visitWithPush(url);
  await button(page, "Sign in as Ana").click();
  await button(page, "Invite Bo").click();
  await turnOn(page);
  await page.getByRole("link", { name: "My games" }).click();
  const game = await slowGame("1");
  await game.moveRival();
  expect((await receive()).navigate).toBe(`${url}/play?game=${game.id}`);
  await page.getByRole("link", { name: "Switch member" }).click();
  await expect.poll(() => scopesIn(page)).toEqual([]);
});
