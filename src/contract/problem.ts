import * as z from "zod";
import type { ErrorCode } from "./errors.js";
import { ERRORS } from "./errors.js";
import { LegalMove } from "./moves.js";

export const FieldError = z
  .object({
    pointer: z.string().optional().describe("JSON Pointer to the faulty part of the body."),
    parameter: z.string().optional().describe("Name of the faulty query, path or header parameter."),
    detail: z.string(),
  })
  .meta({ id: "FieldError" });
export type FieldError = z.infer<typeof FieldError>;

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe("What went wrong and what to do. Worded for people; it may change."),
    code: z.enum(Object.keys(ERRORS) as ErrorCode[]).meta({ id: "ErrorCode", description: "Stable: branch on this." }),
    requestId: z.string().describe("Names this failure's line in the server's log."),
    version: z.int().optional().describe("With `stale_version`: the game's version."),
    legalMoves: z.array(LegalMove).optional().describe("With `illegal_move`: what may be played."),
    errors: z.array(FieldError).optional().describe("With `invalid_request`: each fault."),
  })
  .meta({ id: "Problem", description: "An RFC 9457 problem. A refused request changes nothing." });
export type Problem = z.infer<typeof Problem>;
