// /push-worker.js by itself, inside a site's own service worker.
import { expect, it } from "vitest";
import { useBrowser } from "../support/browser.js";
import { useServer } from "../support/server.js";
import { deliver, shown, startSite, tap } from "./push-browser.js";

const server = useServer();
const { visit, newTab } = useBrowser(server);
const [ONE, OTHER] = ["1".repeat(32), "2".repeat(32)];

const SITE_LISTENERS = `
  addEventListener("push", (event) =>
    event.waitUntil(registration.showNotification("The site's", { body: event.data?.text(), tag: "site" })));
  addEventListener("notificationclick", (event) => event.waitUntil(clients.openWindow("/news")));`;

async function openSite() {
  const scripts = { "/own.js": `importScripts("${server.url}/push-worker.js");${SITE_LISTENERS}` };
  const url = await startSite(server.url, () => "", scripts);
  const page = await visit(url, { permissions: ["notifications"] });
  await page.evaluate(() => navigator.serviceWorker.register("/own.js").then(() => navigator.serviceWorker.ready));
  const send = (tag, more) => {
    const notification = { title: "Your turn", body: "Bo has moved.", lang: "en", navigate: `${url}/${tag}`, tag };
    return deliver(page, { web_push: 8030, notification: { ...notification, ...more } }, url);
  };
  return { page, url, send };
}

it("shows one notification for each game, and alerts again for a later one", async () => {
  const { page, send } = await openSite();
  const bodies = async () => (await shown(page)).map(({ body }) => body).sort();
  await send(ONE);
  await send(OTHER, { body: "Cy has moved." });
  await expect.poll(bodies).toEqual(["Bo has moved.", "Cy has moved."]);
  await send(ONE, { title: "Jste na tahu", body: "<b>Žofie</b>", lang: "cs" });
  await expect.poll(bodies).toEqual(["<b>Žofie</b>", "Cy has moved."]);
  expect(await shown(page)).toContainEqual({
    title: "Jste na tahu",
    body: "<b>Žofie</b>",
    lang: "cs",
    tag: ONE,
    renotify: true,
  });
});

it("leaves the site's own messages and clicks to the site", async () => {
  const { page, url } = await openSite();
  const declarative = JSON.stringify({ web_push: 8030, notification: { title: "Sale", navigate: url, tag: "sale" } });
  for (const body of ["plain text", "null", '{"web_push":8030}', declarative]) {
    await deliver(page, body, url);
    await expect.poll(() => shown(page)).toMatchObject([{ title: "The site's", body }]);
  }
  expect(await tap(page, "site")).toEqual([{ opened: "/news" }]);
  expect(await shown(page)).toHaveLength(1);
});

it("opens the game on a tap, focuses a tab at its address, and opens only the web", async () => {
  const { page, url, send } = await openSite();
  const sendAndTap = async (more) => {
    await send(ONE, more);
    await expect.poll(() => shown(page)).toHaveLength(1);
    const done = await tap(page, ONE);
    await expect.poll(() => shown(page)).toEqual([]);
    return done;
  };
  expect(await sendAndTap()).toEqual([{ opened: `${url}/${ONE}` }]);
  await newTab(page, `${url}/${ONE}`);
  expect(await sendAndTap()).toEqual([{ focused: `${url}/${ONE}` }]);
  expect(await sendAndTap({ navigate: "javascript:alert(1)" })).toEqual([]);
});
