import type { OEmbed } from "../contract/types.js";
import { callGame } from "../objects/calls.js";
import { json } from "../platform/calls.js";
import { invalid, refuse } from "../platform/refusal.js";
import { LONG_HOST } from "../platform/url-policy.js";
import type { Handler } from "./env.js";
import { respond } from "./responses.js";
import { mayExist } from "./stored.js";

const TITLE = "A game of Trash";
const WIDTH = 720;
const HEIGHT = 640;

export const getOEmbed: Handler<"getOEmbed"> = async ({ input }, { env, req }) => {
  if (input.format === "xml") throw refuse("not_implemented", "Ask for format=json.");
  const { origin, host } = new URL(req.url);
  const page = LONG_HOST.test(input.url) ? null : URL.parse(input.url);
  if (!page) throw invalid([{ parameter: "url", detail: `Give a whole address, such as ${origin}/embed/<id>.` }]);
  const gameId = /^\/embed\/([^/]+)\/?$/.exec(page.pathname)?.[1] ?? "";
  if (page.host !== host || !(await mayExist(env, gameId))) {
    throw refuse("game_not_found", `That address is no game here. Give one such as ${origin}/embed/<id>.`);
  }
  await callGame(env, { op: "getGame", gameId, input: {} });

  // The frame's address is built anew, so a token in the given one's fragment goes no further.
  const source = `${origin.replace(/[^\w.:/[\]-]/g, encodeURIComponent)}/embed/${gameId}`;
  const width = Math.min(input.maxwidth ?? WIDTH, WIDTH);
  const height = Math.min(input.maxheight ?? HEIGHT, HEIGHT);
  const html = `<iframe src="${source}" title="${TITLE}" width="${width}" height="${height}" frameborder="0" allow="clipboard-write"></iframe>`;
  const provider = { provider_name: "Trash API", provider_url: origin };
  return respond(json<OEmbed>(200, { version: "1.0", type: "rich", title: TITLE, ...provider, html, width, height }));
};
