// `/push-worker.js`. It may run inside a site's own service worker, so it touches only the events that are ours.

import type { PushMessage } from "../../contract/types.js";
import { GAME_ID } from "../../contract/vocabulary.js";
import type { TabQuestion } from "./tab-question.js";
import type { PushEvent, WindowClient, WorkerScope } from "./worker-scope.js";

declare const self: WorkerScope;

/** Marks a message of Declarative Web Push, which a browser that knows the form shows by itself. */
const DECLARATIVE = 8030;
/** A browser lets a worker open a window only for a moment after the tap. */
const TAB_ANSWER_MS = 500;

self.addEventListener("push", (event) => {
  const notification = notificationIn(event);
  if (!notification) return;
  // A site's own listener would show it a second time.
  event.stopImmediatePropagation();
  const { title, body, lang, tag, navigate } = notification;
  const data = { trashGameUrl: String(navigate) };
  event.waitUntil(self.registration.showNotification(title, { body, lang, tag, data, renotify: true }));
});

self.addEventListener("notificationclick", (event) => {
  const { data, tag } = event.notification;
  if (typeof data?.trashGameUrl !== "string") return;
  event.stopImmediatePropagation();
  event.notification.close();
  event.waitUntil(openGame(tag, data.trashGameUrl));
});

/** Null for a message that is not ours. */
function notificationIn({ data }: PushEvent): PushMessage["notification"] | null {
  try {
    const { web_push, notification } = (data as NonNullable<typeof data>).json() as PushMessage;
    return web_push === DECLARATIVE && GAME_ID.test(notification.tag) ? notification : null;
  } catch {
    return null;
  }
}

async function openGame(gameId: string, url: string): Promise<unknown> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = (await tabWithGame(tabs, gameId)) ?? tabs.find((other) => other.url === url);
  if (tab) return tab.focus();
  return /^https?:\/\//i.test(url) ? self.clients.openWindow(url) : null;
}

function tabWithGame(tabs: WindowClient[], gameId: string): Promise<WindowClient | null> {
  return new Promise((resolve) => {
    setTimeout(() => resolve(null), tabs.length > 0 ? TAB_ANSWER_MS : 0);
    for (const tab of tabs) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(tab);
      tab.postMessage({ type: "trash-has-game", gameId } satisfies TabQuestion, [port2]);
    }
  });
}
