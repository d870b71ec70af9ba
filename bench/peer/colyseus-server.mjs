// The same game as a Colyseus room. It stores nothing, and sends its patch after each move and not on a timer.
import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Row, Table } from "./colyseus-state.mjs";
import game from "./game.cjs";

const random = {
  Shuffle(cards) {
    const shuffled = [...cards];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = Math.floor(Math.random() * (last + 1));
      [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
    }
    return shuffled;
  },
};

class TrashRoom extends Room {
  maxClients = 2;
  state = new Table({
    rows: [new Row({ slots: [] }), new Row({ slots: [] })],
    rowsLeft: [10, 10],
    seat: 0,
    over: false,
  });

  onCreate() {
    const { state } = this;
    const G = game.trash.setup({ random });
    const events = {
      endTurn: ({ next = 1 - state.seat } = {}) => Object.assign(state, { seat: Number(next) }),
      endGame: () => Object.assign(state, { over: true }),
    };
    for (const [name, { move }] of Object.entries(game.trash.moves)) {
      this.onMessage(name, (client, argument) => {
        const context = { G, ctx: { currentPlayer: state.seat }, events, random };
        if (state.over || client !== this.clients[state.seat] || move(context, argument)) return client.send("refused");
        this.show(G);
        this.broadcastPatch();
      });
    }
    this.show(G);
    this.setPatchRate(null);
  }

  /** A field that is set to the value it has is left out of the patch. */
  show({ rows, rowsLeft, hand, topDiscard, discardCount, stockCount, round }) {
    const { state } = this;
    Object.assign(state, { hand: hand ?? "", topDiscard: topDiscard ?? "", discardCount, stockCount, round });
    for (const [seat, row] of rows.entries()) {
      const { slots } = state.rows[seat];
      while (slots.length > row.length) slots.pop();
      for (const [index, card] of row.entries()) if (slots[index] !== (card ?? "")) slots[index] = card ?? "";
      if (state.rowsLeft[seat] !== rowsLeft[seat]) state.rowsLeft[seat] = rowsLeft[seat];
    }
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define("trash", TrashRoom);
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${http.address().port}`);
