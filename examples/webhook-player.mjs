// Plays against a bot, moving only when a signed webhook says that it is its turn.
//   node examples/webhook-player.mjs [API]
// It listens on loopback, which a local server allows. A deployment needs a public https URL.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { TrashClient, verifyWebhook } from "trash-api/client";

const trash = new TrashClient(process.argv[2] ?? "http://127.0.0.1:8787");
const secret = `whsec_${Buffer.from(crypto.getRandomValues(new Uint8Array(32))).toString("base64")}`;
const { game, seats } = await trash.createGame({ players: [{ name: "Hooked" }, { bot: "normal" }] });
const me = trash.game(game.id, seats[0].token);

const receiver = createServer(async (request, response) => {
  let delivery;
  try {
    delivery = verifyWebhook(await text(request), request.headers, secret);
  } catch (error) {
    return response.writeHead(401).end(error.message);
  }

  const { version, winner, players } = delivery.data.game;
  if (delivery.type === "turn.started") {
    try {
      await me.playMove({ type: "auto", expectedVersion: version });
    } catch (error) {
      // A stale version means that this delivery came twice. Anything else is worth another try.
      if (error.code !== "stale_version") return response.writeHead(500).end();
    }
  } else {
    console.log(winner === null ? "The game was cancelled." : `${players[winner].name} wins.`);
    response.setHeader("connection", "close");
    receiver.close();
  }
  response.end();
});

await once(receiver.listen(0, "127.0.0.1"), "listening");
await me.addWebhook({ url: `http://127.0.0.1:${receiver.address().port}/`, secret });
