// A Worker of your own, with Trash API mounted in it. In this folder: npm install path/to/trash-api-*.tgz
import { Hono } from "hono";
import { trash } from "trash-api/worker";

export { DirectoryObject, GameObject, LobbyObject, UserObject } from "trash-api/worker";

const app = new Hono();
app.route("/trash", trash);
export default app;

app.get("/", (context) =>
  context.html(`<!doctype html><title>My site</title><meta name="viewport" content="width=device-width">
    <script type="module" src="/trash/embed.js"></script><trash-game></trash-game>`),
);
