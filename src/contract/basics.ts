import * as z from "zod";
import { LIMITS } from "./limits.js";
import { BOTS, DECK, LANGUAGE_CODES, LOBBY_NAME } from "./vocabulary.js";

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

const lengthAdvice = (min: number, max: number): string =>
  min > 0 ? `Use ${min} to ${max} characters.` : `Use at most ${max} characters.`;

/** Code points, counted only where the UTF-16 length leaves a doubt. */
export function fitsLength(value: string, min: number, max: number): boolean {
  if (value.length > 2 * max) return false;
  const { length } = [...value];
  return length >= min && length <= max;
}

/** Text measured in code points, as JSON Schema measures it. Half a surrogate pair has no UTF-8 form to hash. */
export function text(min: number, max: number, base: z.ZodString = z.string()): z.ZodString {
  return base
    .refine((value) => fitsLength(value, min, max), { error: lengthAdvice(min, max), abort: true })
    .refine((value) => !/\p{Cs}/u.test(value), "Remove the unpaired surrogate: it is not a Unicode character.")
    .meta({ minLength: min, maxLength: max });
}

// Direction overrides count as control characters: they would garble the text around a name.
const CONTROL_CHARACTER = /[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/u;

const VISIBLE_CHARACTER = /[^\p{Default_Ignorable_Code_Point}\p{Cf}\p{White_Space}\u2800\u{1D159}]/u;

/** Normalising takes quadratic time on a run of marks, and shortens no text by more than this. */
const MOST_UNITS_A_CHARACTER = 6;

/** Text that other people are shown. */
export function displayText(max: number): z.ZodString {
  const advice = lengthAdvice(1, max);
  const base = z
    .string()
    .trim()
    .refine((value) => value.length <= MOST_UNITS_A_CHARACTER * max, { error: advice, abort: true })
    .normalize("NFC")
    .refine((value) => VISIBLE_CHARACTER.test(value), { error: `${advice} At least one must be visible.`, abort: true })
    .refine((value) => !CONTROL_CHARACTER.test(value), "Remove the control characters.");
  return text(1, max, base).describe(
    "Shown to everyone. Trimmed and NFC-normalised; any script, no control characters, and not only invisible ones.",
  );
}

export const Name = displayText(LIMITS.nameLength);

export const Entropy = text(0, LIMITS.entropyLength).describe("Any text, mixed into every shuffle. It is public.");

export const TypedCode = text(1, LIMITS.typedCodeLength).describe(
  "A join code, in any letter case, with or without its hyphen.",
);

export const AppId = LobbyName;
export const UserId = text(1, LIMITS.userIdLength).describe(
  "The app's own id for a user. Whoever watches a game sees it.",
);

export const Metadata = z.record(z.string(), z.string());
export const NewMetadata = z
  .record(text(1, LIMITS.metadataLength), text(0, LIMITS.metadataLength))
  .refine((pairs) => Object.keys(pairs).length <= LIMITS.metadataPairs, `Use at most ${LIMITS.metadataPairs} pairs.`)
  .meta({ maxProperties: LIMITS.metadataPairs });

export const Language = z.enum(LANGUAGE_CODES).meta({ id: "Language" });

export const GameUrl = z
  .string()
  .trim()
  .max(LIMITS.gameUrlLength)
  .refine(
    (text) => /^https?:\/\/[^/?#{]+[/?#]/i.test(text) && text.includes("{gameId}") && URL.canParse(text),
    "Give a whole address with {gameId} in it, such as https://example.com/play?game={gameId}.",
  );
