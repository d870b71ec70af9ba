// `/embed.js`: the tag, and the addresses of the app's first chunks.

import { type Language, languageOf } from "../words/language.js";
import type { AppModule } from "./element/host.js";
import { define } from "./element/trash-game.js";
import { warmUp } from "./element/warm-up.js";

/** The build fills these in with hashed file names. */
declare const APP_CHUNK: string;
declare const LANGUAGE_CHUNKS: Record<Language, string>;

const base = new URL(".", import.meta.url).href;

define(base, (languageTag, whole): Promise<AppModule> => {
  // A browser remembers an import that failed, so each attempt needs a new URL.
  if (whole) return import(`${base}assets/app.js?at=${Date.now()}`);
  // The larger file goes first, as the start screen waits for its last byte.
  const app = import(`${base}assets/${APP_CHUNK}`);
  // The app imports this too. Starting now saves a round trip.
  import(`${base}assets/${LANGUAGE_CHUNKS[languageOf(languageTag)]}`).catch(() => {});
  setTimeout(warmUp);
  return app;
});
