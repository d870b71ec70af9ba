import { createInterface } from "node:readline";
import { type Game, type GameClient, type Move, normalMove, TrashError } from "../client/index.js";
import type { Card, ChatMessage, LegalMove } from "../contract/types.js";
import { bidiIsolate } from "../words/format.js";
import { cardText, narrateAll, tableLines } from "../words/game-text.js";
import type { ServerWords } from "../words/words.js";
import { printable } from "./cli-error.js";

function say(text: string): void {
  console.log(text.split("\n").map(printable).join("\n"));
}

/** Tells the game as it goes and asks for each move, until it ends or the player quits. */
export async function playInTerminal(client: GameClient, after: number, words: ServerWords): Promise<"ended" | "quit"> {
  const { terminal } = words;
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  const onConnection = (connection: string): void => {
    if (connection === "offline") say(terminal.offline);
  };
  let players: Game["players"] = [];
  const onChat = ({ seat, name, reaction, text }: ChatMessage): void => {
    const said = reaction ? words.reactions[reaction] : bidiIsolate(text ?? "");
    say(
      printable(terminal.says({ name: bidiIsolate(name ?? players[seat]?.name ?? terminal.somePlayer), text: said })),
    );
  };
  try {
    for await (const { game, events } of client.follow({ after, onConnection, onChat })) {
      players = game.players;
      for (const sentence of narrateAll(game, events, words)) say(sentence);
      if (game.status === "waiting") say(terminal.waiting);
      if (game.turn && client.seat !== null && players[client.seat]?.away) {
        if (!(await askToReturn(lines, words))) return "quit";
        await client.returnPlayer(client.seat).catch((error) => {
          if (!(error instanceof TrashError && error.code === "game_over")) throw error;
        });
        continue;
      }
      if (game.turn?.seat !== client.seat) continue;
      const move = await askForMove(game, client.seat, lines, words);
      if (!move) return "quit";
      await client.playMove({ ...move, playForced: true, expectedVersion: game.version }).catch((error) => {
        if (!(error instanceof TrashError && error.code === "stale_version")) throw error;
        say(words.errors.stale_version);
      });
    }
    return "ended";
  } finally {
    input.close();
  }
}

async function askToReturn(lines: AsyncIterator<string>, words: ServerWords): Promise<boolean> {
  process.stdout.write(`${words.terminal.away} > `);
  const { done, value } = await lines.next();
  return !done && !/^q/i.test(value.trim());
}

async function askForMove(
  game: Game,
  seat: number | null,
  lines: AsyncIterator<string>,
  words: ServerWords,
): Promise<Move | null> {
  const moves = game.turn?.legalMoves ?? [];
  const choices = moves.map((move) => ({ move, ...choiceFor(move, game, words) }));
  const usual = normalMove(moves);
  const menu = choices.map(({ key, label }) => `[${key}] ${label}`).join("  ");
  const onEnter = words.terminal.onEnter({ key: choiceFor(usual, game, words).key });
  say(["", ...tableLines(game, words, seat)].join("\n"));
  for (;;) {
    process.stdout.write(`${menu}  [a] ${words.terminal.auto}  [q] ${words.terminal.quit}  ${onEnter} > `);
    const { done, value } = await lines.next();
    if (done || !process.stdin.isTTY) console.log();
    const answer = done ? "q" : value.trim().toLowerCase();
    if (answer === "q" || answer === "quit") return null;
    if (answer === "a" || answer === "auto") return { type: "auto" };
    const chosen = answer === "" ? usual : choices.find(({ key }) => key === answer)?.move;
    if (chosen) return chosen;
    say(words.terminal.unknownAnswer);
  }
}

/** What to type for a move, and what it does. */
function choiceFor(move: LegalMove, game: Game, { terminal }: ServerWords): { key: string; label: string } {
  if (move.type === "place") return { key: String(move.slot), label: terminal.slot({ slot: move.slot }) };
  if (move.type === "discard") return { key: "d", label: terminal.discard };
  if (move.from === "stock") return { key: "s", label: terminal.draw };
  return { key: "t", label: terminal.take({ card: cardText(game.topDiscard as Card) }) };
}
