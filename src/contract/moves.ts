import * as z from "zod";
import { Count, Slot } from "./basics.js";

export const Pile = z.enum(["stock", "discard"]).meta({ id: "Pile" });
export type Pile = z.infer<typeof Pile>;

const draw = { type: z.literal("draw"), from: Pile };
const place = { type: z.literal("place"), slot: Slot };
const discard = { type: z.literal("discard") };

export const LegalMove = z
  .discriminatedUnion("type", [
    z.object(draw).meta({ id: "LegalDraw" }),
    z.object(place).meta({ id: "LegalPlace" }),
    z.object(discard).meta({ id: "LegalDiscard" }),
  ])
  .meta({ id: "LegalMove", description: "The moves that `legalMoves` may hold. Each is a `Move`." });
export type LegalMove = z.infer<typeof LegalMove>;

const options = {
  playForced: z.boolean().optional().describe("Go on within this turn while exactly one move is legal."),
  expectedVersion: Count.optional().describe("Refuse with `stale_version` unless the game is at this version."),
};

export const Move = z
  .discriminatedUnion("type", [
    z.strictObject({ ...draw, ...options }).meta({ id: "DrawMove" }),
    z.strictObject({ ...place, ...options }).meta({ id: "PlaceMove" }),
    z.strictObject({ ...discard, ...options }).meta({ id: "DiscardMove" }),
    z
      .strictObject({ type: z.literal("auto"), ...options })
      .meta({ id: "AutoMove", description: "Plays the rest of the turn by normal play." }),
  ])
  .meta({ id: "Move" });
export type Move = z.infer<typeof Move>;
