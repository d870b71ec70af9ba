import { schema } from "@colyseus/schema";

export const Row = schema({ slots: ["string"] });

/** What both players may see. A face-down card or an empty hand is the empty text. */
export const Table = schema({
  rows: [Row],
  rowsLeft: ["uint8"],
  hand: "string",
  topDiscard: "string",
  discardCount: "uint8",
  stockCount: "uint8",
  round: "uint8",
  seat: "uint8",
  over: "boolean",
});
