import * as z from "zod";
import { LIMITS } from "./limits.js";
import { BOTS, DECK, LOBBY_NAME } from "./vocabulary.js";

export const CardName = z
  .enum([...DECK, "JOKER"], { error: "Expected a card such as AS, 10H or JOKER." })
  .meta({ id: "Card", description: "Rank, then suit; or `JOKER`." });

export const Bot = z.enum(BOTS).meta({ id: "Bot", description: "`normal` plays well; `easy` plays at random." });
export type Bot = z.infer<typeof Bot>;

export const Seat = z
  .int()
  .min(0)
  .max(LIMITS.maxSeats - 1);
export const SeatCount = z.int().min(LIMITS.minSeats).max(LIMITS.maxSeats);
export const Slot = z.int().min(1).max(LIMITS.rowSize);
export const Count = z.int().min(0);
export const Time = z.iso.datetime();
export const LobbyName = z.string().regex(LOBBY_NAME, "Use 1 to 64 of a-z, 0-9 and the hyphen.");

/** Text measured in code points, as JSON Schema measures it. Half a surrogate pair has no UTF-8 form to hash. */
export function text(min: number, max: number, base: z.ZodString = z.string()): z.ZodString {
  const fits = (value: string): boolean => {
    const { length } = [...value];
    return length >= min && length <= max;
  };
  return base
    .refine(fits, min > 0 ? `Use ${min} to ${max} characters.` : `Use at most ${max} characters.`)
    .refine((value) => !/\p{Cs}/u.test(value), "Remove the unpaired surrogate: it is not a Unicode character.")
    .meta({ minLength: min, maxLength: max });
}

// Direction overrides count as control characters: they would garble the text around a name.
const CONTROL_CHARACTER = /[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/u;

export const Name = text(
  1,
  LIMITS.nameLength,
  z
    .string()
    .trim()
    .normalize("NFC")
    .refine((name) => !CONTROL_CHARACTER.test(name), "Remove the control characters."),
).describe("Shown to everyone. Trimmed and NFC-normalised; any script, no control characters.");

export const Entropy = text(0, LIMITS.entropyLength).describe("Any text, mixed into every shuffle. It is public.");
