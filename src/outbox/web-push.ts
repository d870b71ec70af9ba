import { encryptNotification } from "@block65/webcrypto-web-push";
import type { NewPushSubscription, PushMessage } from "../contract/types.js";
import type { Vapid } from "../platform/vapid.js";
import { type Attempt, post } from "./post.js";

type Browser = Pick<NewPushSubscription, "endpoint" | "keys">;

export interface Push {
  message: PushMessage;
  /** How long the push service keeps it for a device that is offline. */
  ttlSeconds: number;
}

/** It is not padded, as some push services refuse a message of the full size. */
function encrypt(browser: Browser, text: string): Promise<Uint8Array> {
  return encryptNotification({ ...browser, expirationTime: null }, new TextEncoder().encode(text), { pad: false });
}

/** False if the browser's public key is no point of the curve. */
export function canEncryptFor(browser: Browser): Promise<boolean> {
  return encrypt(browser, "").then(
    () => true,
    () => false,
  );
}

/** One attempt. There is no `Topic`, which Apple's service often refuses: the message's tag does that job. */
export async function sendPush(browser: Browser, push: Push, vapid: Vapid, allowLoopback: boolean): Promise<Attempt> {
  const headers = {
    authorization: await vapid.authorization(browser.endpoint),
    "content-encoding": "aes128gcm",
    "content-type": "application/octet-stream",
    ttl: String(push.ttlSeconds),
    urgency: "high",
  };
  const body = await encrypt(browser, JSON.stringify(push.message));
  return post({ url: browser.endpoint, headers, body }, allowLoopback);
}
