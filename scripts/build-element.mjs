// Bundles <trash-game>. Rolldown does this part because it puts all that the first screens need in one chunk, where
// esbuild would make a chunk for each set of importers.
import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { rolldown } from "rolldown";

const APP = "src/web/app/mount.ts";

/** @type {import("rolldown").Plugin} */
const stylesAsText = {
  name: "styles as text",
  async load(path) {
    if (!path.endsWith(".css")) return null;
    const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true, target: "safari16" });
    return { code: `export default ${JSON.stringify(code.trim())}`, moduleType: "js" };
  },
};

/**
 * A minifier leaves the text of templates alone.
 * @type {import("rolldown").Plugin}
 */
const withoutIndents = {
  name: "without indents",
  transform: (code, path) => (/web.*\.ts$/.test(path) ? code.replace(/\n +/g, "\n") : null),
};

/**
 * In the package both parts of a language are one file, so a site's deploy cannot take one away from an open tab.
 * @type {import("rolldown").Plugin}
 */
const languagesApart = {
  name: "languages apart",
  resolveId(path) {
    const language = /messages\/(\w+)(-on-demand)?\.js$/.exec(path)?.[1];
    return language && language !== "en" ? { id: `./languages/${language}.js`, external: "absolute" } : null;
  },
};

/**
 * @param {string} language
 * @returns {Promise<[string, string]>}
 */
async function languageForPackage(language) {
  const parts = [language, `${language}-on-demand`].map((name) =>
    readFileSync(`src/words/messages/${name}.ts`, "utf8"),
  );
  const compiled = await Promise.all(parts.map((part) => transform(part, { loader: "ts", charset: "utf8" })));
  return [`languages/${language}.js`, compiled.map(({ code }) => code).join("")];
}

/**
 * @param {string} input
 * @param {import("rolldown").OutputOptions} output
 * @param {{ define?: Record<string, string>, plugins?: import("rolldown").Plugin[] }} more
 */
async function bundle(input, output, { define = {}, plugins = [] } = {}) {
  const options = {
    input,
    plugins: [stylesAsText, withoutIndents, ...plugins],
    transform: { target: "es2022", define },
  };
  const build = await rolldown({ ...options, platform: "browser", preserveEntrySignatures: "allow-extension" });
  const files = (
    await build.generate({ format: "esm", minify: true, comments: { legal: true, annotation: false }, ...output })
  ).output;
  await build.close();
  return files.filter((file) => file.type === "chunk");
}

/**
 * The first chunk holds the name of nearly every other, so only it and the languages have more than a hash.
 * @param {import("rolldown").PreRenderedChunk} chunk
 */
const chunkName = ({ isEntry, facadeModuleId }) =>
  isEntry || /words[/\\]messages/.test(facadeModuleId ?? "") ? "chunk-[name]-[hash:7].js" : "chunk-[hash:7].js";

/**
 * With this comment Chromium compiles the first chunk while it downloads, and not each function at its first call.
 * @param {import("rolldown").RenderedChunk} chunk
 */
const compileHint = ({ isEntry }) => (isEntry ? "//# allFunctionsCalledOnLoad" : "");

/** @param {import("rolldown").OutputChunk[]} single A bundle of one file. */
const codeOf = (single) => single.map(({ code }) => code).join("");

/** @returns {Promise<Map<string, string>>} The files, by their path under dist/. */
export async function buildElement() {
  const [chunks, whole, forPackage] = await Promise.all([
    bundle(APP, {
      entryFileNames: chunkName,
      chunkFileNames: chunkName,
      hashCharacters: "base36",
      postBanner: compileHint,
    }),
    bundle(APP, { codeSplitting: false }),
    bundle("src/web/package.ts", { codeSplitting: false, minify: false }, { plugins: [languagesApart] }),
  ]);
  const words = chunks.flatMap(({ facadeModuleId, fileName }) => {
    const language = /messages[/\\](\w+)\.ts$/.exec(facadeModuleId ?? "")?.[1];
    return language ? [[language, fileName]] : [];
  });
  const languages = Object.fromEntries(words);
  const app = chunks.find(({ isEntry }) => isEntry)?.fileName;
  const define = { APP_CHUNK: JSON.stringify(app), LANGUAGE_CHUNKS: JSON.stringify(languages) };
  const tag = await bundle("src/web/embed.ts", {}, { define });
  const apart = Object.keys(languages).filter((language) => language !== "en");
  // embed.js comes last, so that it never names a chunk that is not there yet.
  return new Map([
    ...chunks.map(({ fileName, code }) => /** @type {const} */ ([`public/assets/${fileName}`, code])),
    ["public/assets/app.js", codeOf(whole)],
    ...(await Promise.all(apart.map(languageForPackage))),
    ["element.js", codeOf(forPackage)],
    ["public/embed.js", codeOf(tag)],
  ]);
}
