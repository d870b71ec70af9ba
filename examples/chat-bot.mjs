// Trash in a chat, with no rules, drawing or storytelling of its own: a webhook brings the game as text.
//   node examples/chat-bot.mjs [API]
// Here the chat is this terminal, where you type "Ana: play" and then "Ana: stock", "Ana: 3" or "Ana: auto".
// For Slack, Discord or e-mail, replace `say`, call `hear` for each message, and give the receiver a public https URL.
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { TrashClient, TrashError, verifyWebhook } from "trash-api/client";

const trash = new TrashClient(process.argv[2] ?? "http://127.0.0.1:8787");
const secret = `whsec_${btoa(crypto.randomUUID())}`;
const seats = new Map();

/** The text holds players' names, so turn mentions off, or escape them as your chat asks. */
const say = (user, message) => console.log(`To ${user}:\n\`\`\`\n${message.trimEnd()}\n\`\`\``);

const MOVES = new Map([
  ["stock", { type: "draw", from: "stock" }],
  ["take", { type: "draw", from: "discard" }],
  ["discard", { type: "discard" }],
  ["auto", { type: "auto" }],
]);

async function hear(user, word) {
  if (word === "play") {
    const webhook = { url: `http://127.0.0.1:${receiver.address().port}/`, secret, text: "en", metadata: { user } };
    const players = [{ name: user }, { bot: "normal" }];
    const created = await trash.createGame({ players, rules: { rowsToWin: 1 }, webhooks: [webhook] });
    return void seats.set(user, trash.game(created.game.id, created.seats[0].token));
  }
  const seat = seats.get(user);
  const move = /^\d+$/.test(word) ? { type: "place", slot: Number(word) } : MOVES.get(word);
  if (!seat || !move) return say(user, "Say play. Then say stock, take, a slot's number, discard or auto.");
  const { game, events } = await seat.playMove(move);
  // In the middle of a turn there is a card to play, and no webhook.
  if (game.turn?.hand) say(user, await seat.getText({ after: events[0].seq - 1 }));
}

const receiver = createServer(async (request, response) => {
  try {
    const { data } = verifyWebhook(await text(request), request.headers, secret);
    say(data.metadata.user, data.text);
  } catch {
    response.statusCode = 401;
  }
  response.setHeader("connection", "close").end();
});
await once(receiver.listen(0, "127.0.0.1"), "listening");

for await (const line of createInterface({ input: process.stdin })) {
  const [user, word = ""] = line.split(":").map((part) => part.trim());
  await hear(user, word.toLowerCase()).catch((error) => {
    if (!(error instanceof TrashError)) throw error;
    say(user, error.message);
  });
}
receiver.close();
