// Plays a seat by long polling, with nothing but fetch.
//   node examples/polling-player.mjs [API]                a new game against a bot
//   node examples/polling-player.mjs API GAME_ID TOKEN    that seat
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

let [api = "http://127.0.0.1:8787", gameId, token] = process.argv.slice(2);

/** One key for every try, so a request whose reply was lost is not carried out twice. */
async function call(method, path, body) {
  const headers = { "idempotency-key": randomUUID(), ...(token && { authorization: `Bearer ${token}` }) };
  for (let tries = 1; ; tries++) {
    const response = await fetch(api + path, { method, headers, body: JSON.stringify(body) }).catch(() => null);
    if (response?.ok) return response.status === 204 ? null : response.json();
    if (response && ![429, 502, 503, 504].includes(response.status)) {
      const { code, detail } = await response.json();
      // The turn timed out before this move came.
      if (code === "stale_version") return null;
      throw new Error(detail);
    }
    if (tries === 10) throw new Error(`${api} is out of reach.`);
    await sleep(1000 * Number(response?.headers.get("retry-after") ?? 1));
  }
}

if (!gameId) {
  const created = await call("POST", "/v1/games", { players: [{ name: "Poller" }, { bot: "normal" }] });
  [gameId, token] = [created.game.id, created.seats[0].token];
}
const seat = Number(/^seat(\d+)_/.exec(token)[1]);

for (;;) {
  const game = await call("GET", `/v1/games/${gameId}/turn?wait=60`);
  if (!game) continue;
  if (game.turn?.seat !== seat) {
    console.log(game.winner === null ? "The game is over for this seat." : `${game.players[game.winner].name} wins.`);
    break;
  }
  const { legalMoves } = game.turn;
  const move = legalMoves.findLast(({ type }) => type !== "discard") ?? legalMoves[0];
  await call("POST", `/v1/games/${gameId}/moves`, { ...move, playForced: true, expectedVersion: game.version });
}
