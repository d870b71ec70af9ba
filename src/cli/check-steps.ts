import { WebSocket } from "ws";
import { sleep } from "../client/backoff.js";
import type { GameClient } from "../client/game-client.js";
import { messagesOf } from "../client/socket-feed.js";
import { TrashClient } from "../client/trash-client.js";
import { LIMITS } from "../contract/limits.js";
import type { AppList, CreatedGame, Game, NewGame, SummaryPage } from "../contract/types.js";
import { verifyGame } from "../engine/verify.js";

const PLAYERS = [{ name: "Check" }, { name: "Mate" }];

/** Only jacks and queens lie on top, so the first turns change nothing and no game ends before its step does. */
const SLOW_START: NewGame["sandbox"] = { deals: [["2S", "AS", "2H", "AH", "JC", "JD", "JH", "JS", "QC", "QD"]] };

/** The games that a check makes. They are sandboxes, so no total counts them. */
export class CheckContext {
  readonly trash: TrashClient;
  readonly made: CreatedGame[] = [];

  constructor(
    readonly url: string,
    readonly apiKey: string | undefined,
  ) {
    this.trash = new TrashClient(url, { apiKey, retries: 1, timeoutMs: 10_000, WebSocket });
  }

  async open(more: NewGame = {}): Promise<CreatedGame> {
    const created = await this.trash.createGame({
      players: PLAYERS,
      rules: { rowSize: 2, rowsToWin: 1 },
      sandbox: SLOW_START,
      ...more,
    });
    this.made.push(created);
    return created;
  }

  /** A seat of the first game. */
  seat(seat: number): GameClient {
    const [first] = this.made;
    return this.trash.game(first?.game.id ?? "", first?.seats[seat]?.token);
  }

  async playTurn(): Promise<Game> {
    const { turn } = await this.seat(0).getGame();
    return (await this.seat(turn?.seat ?? 0).playMove({ type: "auto" })).game;
  }

  async fetchText(path: string, signal: AbortSignal): Promise<string> {
    const response = await fetch(this.url + path, { signal });
    assert(response.ok, `${path.slice(0, 9)} answered ${response.status}.`);
    return response.text();
  }
}

interface Step {
  name: string;
  advice: string;
  /** No later step can pass without it. */
  required?: true;
  /** Gives a reason if the step was skipped. */
  run(context: CheckContext, signal: AbortSignal): Promise<unknown>;
}

function assert(holds: unknown, otherwise: string): void {
  if (!holds) throw new Error(otherwise);
}

/** The key's own app, or why the steps that need one are skipped. */
async function ownApp({ trash, made }: CheckContext): Promise<AppList["apps"][number] | string> {
  return (made[0]?.game.app && (await trash.listApps()).apps[0]) || "set TRASH_APP_KEY to try it.";
}

export const STEPS: Step[] = [
  {
    name: "health",
    advice: "Check the address. After a 500, the log names the variable that is wrong.",
    required: true,
    run: async ({ trash }) => void (await trash.getHealth()),
  },
  {
    name: "create a game",
    advice:
      "Where anonymous games are off, set TRASH_APP_KEY. After a 503, check the bindings and migrations in wrangler.toml.",
    required: true,
    run: async (context) => void (await context.open()),
  },
  {
    name: "a move over HTTP",
    advice: "A proxy or firewall must pass POST requests and the Authorization header.",
    run: async (context) => void (await context.playTurn()),
  },
  {
    name: "a stream",
    advice: "Turn off buffering and compression for text/event-stream in any proxy.",
    async run(context, signal) {
      const { version } = await context.seat(0).getGame();
      const events = context.seat(0).streamEvents({ after: version - 1 }, { signal });
      await events.next();
      await context.playTurn();
      assert((await events.next()).value?.seq === version + 1, "The move did not come.");
      await events.return(undefined);
    },
  },
  {
    name: "a move on a socket",
    advice: "Allow WebSockets in the zone's network settings, and pass the Upgrade header through any proxy.",
    async run(context, signal) {
      const { turn } = await context.seat(0).getGame();
      const socket = context.seat(turn?.seat ?? 0).openSocket();
      for await (const message of messagesOf(socket, signal)) {
        if (message.type === "error") throw new Error(message.problem.detail);
        if (message.type === "update") return;
        if (message.type === "hello" && message.seat !== null)
          socket.send(JSON.stringify({ type: "move", move: { type: "auto" } }));
      }
      throw new Error("The socket did not open, or closed early.");
    },
  },
  {
    name: "play on and verify",
    advice: "Something between here and the Worker changes replies. If nothing does, report this as a bug.",
    async run(context, signal) {
      while ((await context.playTurn()).turn) signal.throwIfAborted();
      const verdict = verifyGame(await context.seat(0).exportGame());
      assert(verdict.valid, verdict.valid ? "" : verdict.reason);
    },
  },
  {
    name: "a timer's alarm (1 s)",
    advice: "Look for `alarm` in the log. A proxy must also let a request wait for 60 seconds.",
    async run(context, signal) {
      const { game } = await context.open({ timer: { seconds: 1, onTimeout: "resign" } });
      // A request would time the turn out by itself, but only when it arrives, and this one waits from before.
      const { events } = await context.trash
        .game(game.id)
        .listEvents({ after: game.version, wait: 15 }, { signal, retries: 0 });
      const lateMs = Date.parse(events[0]?.at ?? "") - Date.parse(game.turn?.deadline ?? "");
      assert(lateMs < 10_000, "The alarm did not ring.");
    },
  },
  {
    name: "the embed",
    advice: "Deploy with `npm run deploy`, which builds the static assets first.",
    async run(context, signal) {
      assert((await context.fetchText("/embed.js", signal)).includes("trash-game"), "/embed.js is not ours.");
      assert(
        (await context.fetchText(`/embed/${context.seat(0).id}`, signal)).includes("embed.js"),
        "The game's page is not ours.",
      );
    },
  },
  {
    name: "oEmbed",
    advice: "Behind a proxy, set PUBLIC_URL to the outside address, with its path if it has one.",
    async run({ trash, url, made }, signal) {
      const page = `${url}/embed/${made[0]?.game.id}`;
      assert(
        (await trash.getOEmbed({ url: page }, { signal })).html.includes(`src="${page}"`),
        "Its frame has another address.",
      );
    },
  },
  {
    name: "a list of games",
    advice:
      "Check that wrangler.toml has the USERS and DIRECTORIES bindings and the migration v2. Look for `publishing` in the log.",
    async run(context, signal) {
      if (context.apiKey?.startsWith("admin_"))
        return waitForListing(
          context.made[0] as CreatedGame,
          () => context.trash.listGames({ limit: LIMITS.gamesPerPage }),
          signal,
        );
      if (!context.made[0]?.game.app) return "set TRASH_APP_KEY to try it.";
      const userId = "trash-api-check";
      const created = await context.open({ players: [{ userId, name: "Check" }] });
      const user = new TrashClient(context.url, {
        userToken: (await context.trash.createUserToken(userId, { expiresIn: 60 })).token,
      });
      return waitForListing(created, () => user.listUserGames(), signal);
    },
  },
  {
    name: "the app's feed",
    advice: "Look for `publishing` in the log.",
    async run(context, signal) {
      const [app, { trash }] = [await ownApp(context), context];
      if (typeof app === "string") return app;
      if (app.feedEvents.length === 0) return `APPS.${app.id} has no feed.`;
      const { cursor } = await trash.listAppEvents(app.id, { after: "now" }, { signal });
      const { game } = await context.open();
      await trash.game(game.id).removePlayer(0);
      const { events } = await trash.game(game.id).exportGame();
      if (!app.feedEvents.some((wanted) => events.some(({ type }) => type === wanted)))
        return "it holds none of the events of a short game.";
      for await (const { data } of trash.events({ after: cursor, signal })) if (data.gameId === game.id) break;
    },
  },
  {
    name: "a test delivery",
    advice: "The receiver must answer `webhook.test` with a 2xx. Check the webhook's url and secret in APPS.",
    async run(context, signal) {
      const app = await ownApp(context);
      if (typeof app === "string") return app;
      if (!app.hasWebhook) return `APPS.${app.id} has no webhook.`;
      // A receiver has longer to answer than the other steps give a request.
      const trash = new TrashClient(context.url, { apiKey: context.apiKey, retries: 0 });
      const { ok, error } = await trash.testAppWebhook(app.id, { signal });
      assert(ok, error ?? "");
    },
  },
  {
    name: "delete what was made",
    advice: "A proxy or firewall must pass DELETE requests.",
    async run({ trash, made }) {
      await Promise.all(made.map(({ game, hostToken }) => trash.game(game.id, hostToken).deleteGame()));
    },
  },
];

async function waitForListing(
  { game }: CreatedGame,
  list: () => Promise<SummaryPage>,
  signal: AbortSignal,
): Promise<void> {
  while (!(await list()).games.some(({ id }) => id === game.id)) await sleep(200, signal);
}
