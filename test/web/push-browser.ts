// Chromium's side of Web Push, for a test.
import { expect } from "vitest";
import { listenOnLoopback } from "../support/receiver.js";

/** A site with `body` on every page, and the one-line worker of the docs. `scripts` are further files, by path. */
export async function startSite(api, body, scripts = {}) {
  const files = { "/trash-worker.js": `importScripts("${api}/push-worker.js");`, ...scripts };
  const { url } = await listenOnLoopback((request, response) => {
    const address = new URL(request.url, url);
    if (address.pathname.endsWith(".js")) {
      response.statusCode = address.pathname in files ? 200 : 404;
      return response.setHeader("content-type", "text/javascript").end(files[address.pathname]);
    }
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.setHeader(
      "content-security-policy",
      `default-src ${api} ${api.replace("http", "ws")}; worker-src 'self'; img-src data:`,
    );
    response.end(`<!doctype html><html lang="en"><title>A club</title><link rel="icon" href="data:,">
      <meta name="viewport" content="width=device-width"><script type="module" src="${api}/embed.js"></script>
      <main>${body(address)}</main></html>`);
  });
  return url;
}

/**
 * Chromium cannot reach its push service from a test, so `subscribe` and `getSubscription` are stand-ins. Each
 * subscription comes from `create`. It also counts the page's requests for permission.
 */
export function standInForPushManager(create) {
  const state = { current: null, asked: 0, fails: false };
  const actions = {
    get: () => state.current,
    async subscribe(key) {
      if (state.fails) throw new Error("Registration failed - push service error");
      state.current = { key, json: await create(Buffer.from(key).toString("base64url")) };
      return state.current;
    },
    unsubscribe() {
      state.current = null;
    },
    ask: () => state.asked++,
  };
  state.install = async (context) => {
    await context.exposeFunction("pushStandIn", (action, key) => actions[action](key));
    await context.addInitScript(() => {
      const subscriptionOf = (held) =>
        held && {
          endpoint: held.json.endpoint,
          options: { applicationServerKey: new Uint8Array(held.key).buffer },
          toJSON: () => held.json,
          unsubscribe: () => pushStandIn("unsubscribe"),
        };
      PushManager.prototype.getSubscription = async () => subscriptionOf(await pushStandIn("get"));
      PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
        subscriptionOf(await pushStandIn("subscribe", [...applicationServerKey]));
      const { requestPermission } = Notification;
      Notification.requestPermission = () => pushStandIn("ask").then(() => requestPermission.call(Notification));
    });
  };
  return state;
}

/** Hands a message to the service worker whose scope holds `scopePart`, as the browser's push service would. */
export async function deliver(page, message, scopePart = "/trash-push/") {
  const devtools = await page.context().newCDPSession(page);
  const known = [];
  devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) => known.push(...registrations));
  await devtools.send("ServiceWorker.enable");
  const find = () => known.findLast(({ scopeURL, isDeleted }) => scopeURL.includes(scopePart) && !isDeleted);
  await expect.poll(find).toBeDefined();
  const { registrationId, scopeURL } = find();
  const data = typeof message === "string" ? message : JSON.stringify(message);
  // Chromium can lose a notification that is listed while it is being shown, so this waits until it is shown.
  const worker = page.context().serviceWorkers().at(-1);
  await worker.evaluate(() => {
    self.isShown = new Promise((resolve) => {
      registration.showNotification = (...given) =>
        ServiceWorkerRegistration.prototype.showNotification.apply(registration, given).then(resolve);
    });
  });
  await devtools.send("ServiceWorker.deliverPushMessage", { origin: new URL(scopeURL).origin, registrationId, data });
  await worker.evaluate(() => self.isShown);
}

/** The notifications that the page's origin shows. */
export function shown(page) {
  return page.evaluate(async () => {
    const registrations = await navigator.serviceWorker.getRegistrations();
    const all = await Promise.all(registrations.map((registration) => registration.getNotifications()));
    return all.flat().map(({ title, body, tag, lang, renotify }) => ({ title, body, tag, lang, renotify }));
  });
}

/**
 * Clicks a notification, and gives the tabs that the worker then opens or focuses. No tool can click a real one, and
 * Chromium allows neither after an event that a script made. So both are recorded and not done.
 */
export function tap(page, tag) {
  const worker = page.context().serviceWorkers().at(-1);
  return worker.evaluate(async (wanted) => {
    const [done, work] = [[], []];
    clients.openWindow = async (url) => done.push({ opened: url });
    WindowClient.prototype.focus = async function focus() {
      done.push({ focused: this.url });
    };
    const [notification] = await registration.getNotifications({ tag: wanted });
    const event = new NotificationEvent("notificationclick", { notification });
    event.waitUntil = (promise) => work.push(promise);
    dispatchEvent(event);
    await Promise.all(work);
    return done;
  }, tag);
}
