// The browser's side of a subscription: the service worker's registration, and its push manager.

/** A browser that cannot reach its push service may never answer. */
const SUBSCRIBE_TIMEOUT_MS = 20_000;

export function canPush(): boolean {
  try {
    // A frame on another origin may not ask for permission. Reading its top's address throws.
    const isOwnSite = top?.location.origin === location.origin;
    return (
      isOwnSite &&
      "PushManager" in window &&
      "Notification" in window &&
      Boolean(navigator.serviceWorker && navigator.locks)
    );
  } catch {
    return false;
  }
}

/**
 * A scope that holds no page. A scope has one worker and one push subscription, so with this one the site's own
 * registration is never replaced, and it keeps a subscription that it has under another key.
 */
export function scopeFor(worker: URL, api: string): string {
  return new URL(`trash-push/${api.replace(/\W+/g, "-")}/`, worker).href;
}

async function registrationAt(scope: string): Promise<ServiceWorkerRegistration | null> {
  const registration = await navigator.serviceWorker.getRegistration(scope);
  // Where we have none, the browser gives the site's, whose scope is wider.
  return registration?.scope === scope ? registration : null;
}

/** The subscription under this key. It is made if there is none. */
export function subscribe(worker: URL, scope: string, pushKey: string): Promise<PushSubscription> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error("The browser's push service did not answer.")),
      SUBSCRIBE_TIMEOUT_MS,
    );
    subscribeWithoutTimeout(worker, scope, pushKey)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

async function subscribeWithoutTimeout(worker: URL, scope: string, pushKey: string): Promise<PushSubscription> {
  const registration = await navigator.serviceWorker.register(worker, { scope });
  await activated(registration);
  const key = Uint8Array.from(atob(pushKey.replace(/-/g, "+").replace(/_/g, "/")), (byte) => byte.charCodeAt(0));
  const existing = await registration.pushManager.getSubscription();
  if (existing && String(new Uint8Array(existing.options.applicationServerKey ?? [])) === String(key)) return existing;
  await existing?.unsubscribe();
  return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** `navigator.serviceWorker.ready` waits only for the worker whose scope holds this page. */
async function activated(registration: ServiceWorkerRegistration): Promise<void> {
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker || worker.state === "redundant") throw new Error("The service worker failed to install.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/** The push service then refuses the endpoint, which makes the server forget it. So this needs nobody's token. */
export async function unsubscribe(scope: string): Promise<void> {
  const registration = await registrationAt(scope);
  if (!registration) return;
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  await closeNotifications(scope);
  await registration.unregister();
}

/** One game's, or all. */
export async function closeNotifications(scope: string, gameId?: string): Promise<void> {
  const shown = await (await registrationAt(scope))?.getNotifications({ tag: gameId });
  for (const notification of shown ?? []) notification.close();
}
