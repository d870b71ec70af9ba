// Speaks Colyseus's protocol directly, and decodes its patches with its own library.
import { createRequire } from "node:module";
import { Decoder, encode } from "@colyseus/schema";
import type { Match } from "./contestants.js";
import { Table } from "./peer/colyseus-state.mjs";
import { connect, http, type Line } from "./wire.js";

const [JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 13, 14, 15];

const { normalMove } = createRequire(import.meta.url)("./peer/game.cjs");

export async function colyseusMatch(base: string): Promise<Match> {
  const lines: Line[] = [];
  let roomId = "";
  const decoder = new Decoder(new Table());
  const read = (text: string): void => void decoder.decode(Buffer.from(text, "latin1"), { offset: 1 });

  for (const seat of [0, 1]) {
    const path = seat === 0 ? "create/trash" : `joinById/${roomId}`;
    const { room, sessionId } = JSON.parse(await http(`${base}/matchmake/${path}`, {}));
    roomId = room.roomId;
    const line = await connect(`${base}/${room.processId}/${roomId}?sessionId=${sessionId}`, (text, socket) => {
      const code = text.charCodeAt(0);
      if (code === JOIN_ROOM) socket.send(Buffer.of(JOIN_ROOM));
      return code === ROOM_STATE || code === ROOM_STATE_PATCH;
    });
    const whole = await line.next();
    if (seat === 1) read(whole);
    lines.push(line);
  }

  const { state } = decoder;
  return {
    over: () => state.over,
    close: () => lines.map((line) => line.close()),
    async step() {
      const rows = { [state.seat]: Array.from(state.rows[state.seat]?.slots ?? [], (card) => card || null) };
      const [name, [argument]] = normalMove(
        { hand: state.hand || null, topDiscard: state.topDiscard || null, rows },
        state.seat,
      );
      const [message, at] = [Buffer.alloc(24, ROOM_DATA), { offset: 1 }];
      encode.string(message, name, at);
      if (typeof argument === "string") encode.string(message, argument, at);
      if (typeof argument === "number") encode.number(message, argument, at);
      lines[state.seat]?.send(message.subarray(0, at.offset));
      const [, patch = ""] = await Promise.all(lines.map((line) => line.next()));
      read(patch);
      return { moves: 1, bytes: patch.length };
    },
  };
}
