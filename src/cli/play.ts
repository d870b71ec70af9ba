import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Bot, type NewGame, type NewPlayer, TrashClient } from "../client/index.js";
import { LIMITS } from "../contract/limits.js";
import { BOTS, LANGUAGE_CODES } from "../contract/vocabulary.js";
import { findLanguage, type Language } from "../words/language.js";
import { LANGUAGES } from "../words/languages.js";
import { EXIT, usageError } from "./cli-error.js";
import { readFlags, wholeNumber } from "./flags.js";
import { gameAddress } from "./game-address.js";
import { type LocalServer, startServer } from "./local-server.js";
import { playInTerminal } from "./terminal-game.js";

export async function play(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    server: { type: "string" },
    game: { type: "string" },
    token: { type: "string" },
    code: { type: "string" },
    "api-key": { type: "string" },
    lang: { type: "string", default: "en" },
    name: { type: "string" },
    bots: { type: "string", default: "1" },
    level: { type: "string", default: "normal" },
    rows: { type: "string", default: String(LIMITS.rowSize) },
  });
  const address = gameAddress(values.game ?? "");
  const named = { server: values.server ?? address?.server, gameId: address ? address.gameId : values.game };
  const code = values.code ?? address?.code;
  if (code !== undefined && !named.server) throw usageError("--code needs --server.");
  if (named.gameId !== undefined && !named.server)
    throw usageError("--game needs --server, or a URL with /embed/ or /j/ in it.");
  if (values.token !== undefined && !named.gameId) throw usageError("--token needs --game.");
  if (named.server !== undefined && !/^https?:\/\//i.test(named.server)) {
    throw usageError("--server takes a URL such as http://127.0.0.1:8787.");
  }
  const words = LANGUAGES[chooseLanguage(values.lang)];
  const name = values.name ?? words.defaultName;
  const request = newGame({ ...values, name });

  const own = named.server ? null : await startOwnServer();
  try {
    const server = named.server ?? (own?.url as string);
    const trash = new TrashClient(server, { apiKey: values["api-key"], retries: 2 });
    const existing = named.gameId ?? (code === undefined ? undefined : (await trash.findByCode(code)).game.id);
    const { gameId, token, after } = existing
      ? await takeSeat(trash, existing, values.token ?? address?.token, { name, code })
      : await createGame(trash, request);
    // The command is outside the message, so that no direction mark is copied with it.
    if (!own)
      console.log(`${words.terminal.comeBack} trash-api play --server ${server} --game ${gameId} --token ${token}`);
    await playInTerminal(trash.game(gameId, token), after, words);
    return EXIT.ok;
  } finally {
    await own?.stop();
  }
}

function chooseLanguage(tag: string): Language {
  const language = findLanguage(tag);
  if (!language) throw usageError(`--lang takes one of ${LANGUAGE_CODES.join(", ")}.`);
  return language;
}

interface Seated {
  gameId: string;
  token: string | null | undefined;
  /** Events after this `seq` are printed. */
  after: number;
}

function newGame({ name, bots, level, rows }: Record<"name" | "bots" | "level" | "rows", string>): NewGame {
  const bot = BOTS.find((known: Bot) => known === level.toLowerCase());
  if (!bot) throw usageError(`--level takes ${BOTS.join(" or ")}.`);
  const count = wholeNumber("bots", bots, 1, LIMITS.maxSeats - 1);
  return {
    players: [{ name }, ...Array.from({ length: count }, () => ({ bot }))],
    rules: { rowsToWin: wholeNumber("rows", rows, 1, LIMITS.rowSize) },
  };
}

async function createGame(trash: TrashClient, request: NewGame): Promise<Seated> {
  const { game, seats } = await trash.createGame(request);
  return { gameId: game.id, token: seats[0]?.token, after: 0 };
}

async function takeSeat(
  trash: TrashClient,
  gameId: string,
  token: string | undefined,
  player: NewPlayer,
): Promise<Seated> {
  if (token) return { gameId, token, after: (await trash.game(gameId, token).getGame()).version - 1 };
  return { gameId, token: (await trash.game(gameId).joinGame({ ...player, entropy: randomUUID() })).token, after: 0 };
}

function startOwnServer(): Promise<LocalServer> {
  const data = mkdtempSync(join(tmpdir(), "trash-api-"));
  process.once("exit", () => rmSync(data, { recursive: true, force: true, maxRetries: 3 }));
  return startServer({ host: "127.0.0.1", port: 0, data, variables: {}, log: () => {}, onCrash: () => {} });
}
