import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { readAssets } from "./assets.js";

/** Answers the Worker's `ASSETS` binding, on a free port of loopback. */
export async function startAssetServer(folder: string): Promise<{ address: string; stop(): void }> {
  const assets = readAssets(folder);
  // The runtime reuses its connections, and a request would fail on one that is just being closed as idle.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const asset = assets.get(request.url?.split("?")[0] ?? "");
    response.writeHead(asset ? 200 : 404, asset?.headers).end(asset?.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
