import { createECDH, createPublicKey, randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import jwt from "jsonwebtoken";
import { onTestFinished } from "vitest";
import { listenOnLoopback } from "./receiver.js";

/** Throws unless the header holds a token for this service, signed by the key that the browser subscribed with. */
function checkVapid(header, origin, pushKey) {
  const [, token, key] = /^vapid t=(\S+), k=(\S+)$/.exec(header);
  if (key !== pushKey) throw new Error("It names another key.");
  const point = Buffer.from(key, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const { sub, exp } = jwt.verify(token, publicKey, { algorithms: ["ES256"], audience: origin });
  if (!/^(mailto|https):/.test(sub) || !(exp < Date.now() / 1000 + 86_400)) throw new Error("Its claims are wrong.");
}

/** A push service on loopback. It checks the token, and decrypts each message, with libraries that the server does not use. */
export async function startPushService(pushKey, onEnd = onTestFinished) {
  const browsers = [];
  const { url } = await listenOnLoopback(async (request, response) => {
    const [browser, { headers }] = [browsers[Number(request.url.slice(1))], request];
    try {
      const body = await buffer(request);
      checkVapid(headers.authorization, url, pushKey);
      if (headers["content-encoding"] !== "aes128gcm" || !/^\d+$/.test(headers.ttl) || body.length > 4096)
        throw new Error("Its headers or its size are wrong.");
      const text = ece.decrypt(body, { version: "aes128gcm", ...browser.secrets }).toString();
      const [status, replyHeaders] = browser.answers.shift() ?? [201];
      browser.tries.push({ at: Date.now(), status, headers, text });
      if (status === 201) browser.messages.push(JSON.parse(text));
      response.writeHead(status, replyHeaders).end();
    } catch (error) {
      browser.messages.push({ refused: error.message });
      response.writeHead(400).end();
    }
  }, onEnd);

  return {
    url,
    /** A new browser. `answers` are the next replies for it, each as `[status, headers]`; after those it is 201. */
    subscribe(...answers) {
      const [privateKey, authSecret] = [createECDH("prime256v1"), randomBytes(16)];
      const keys = { p256dh: privateKey.generateKeys("base64url"), auth: authSecret.toString("base64url") };
      const subscription = { endpoint: `${url}/${browsers.length}`, expirationTime: null, keys };
      const browser = { subscription, secrets: { privateKey, authSecret }, answers, tries: [], messages: [] };
      browsers.push(browser);
      return browser;
    },
  };
}
