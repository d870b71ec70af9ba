import * as z from "zod";
import { LIMITS } from "../limits.js";
import { Health, OEmbed } from "../replies.js";
import type { Operation } from "./operation.js";
import { Positive } from "./operation.js";

export const SERVICE_OPERATIONS = {
  getHealth: {
    route: "GET /v1/health",
    target: "worker",
    access: ["anyone"],
    summary: "Check health",
    description: "Says that the Worker runs, and which release it is. It touches no game.",
    replies: { 200: { description: "The Worker runs.", schema: Health } },
  },
  getOEmbed: {
    route: "GET /oembed",
    target: "worker",
    access: ["anyone"],
    summary: "Describe an embed",
    description: "The oEmbed endpoint for `/embed/{id}` pages. The frame it gives never holds a token.",
    // Not strict: oEmbed lets consumers add parameters of their own.
    query: z.object({
      url: z.string().max(LIMITS.urlLength).describe("A game's `/embed/{id}` address on this host."),
      maxwidth: Positive.optional().describe("The widest frame wanted, in pixels."),
      maxheight: Positive.optional().describe("The tallest frame wanted, in pixels."),
      format: z.enum(["json", "xml"]).optional().describe("Only `json` is offered."),
    }),
    replies: { 200: { description: "A frame that shows the game.", schema: OEmbed } },
    failures: ["game_not_found", "not_implemented"],
  },
} satisfies Record<string, Operation>;
