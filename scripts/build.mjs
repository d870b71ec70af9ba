// Builds dist/: the Worker, the command, the libraries and the static assets. `--types` adds the declarations.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { parse } from "smol-toml";
import { tsImport } from "tsx/esm/api";
import { buildElement } from "./build-element.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/**
 * A server may be starting from dist/ right now, so a file is replaced whole or not at all.
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function emit(name, content) {
  const path = join("dist", name);
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, content, { mode: name === "cli.js" ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

/**
 * @param {string} entry
 * @param {string} name
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(entry, name, options = {}) {
  const shared = /** @type {const} */ ({ bundle: true, format: "esm", target: "es2022", charset: "utf8" });
  const { outputFiles } = await build({ ...shared, ...options, entryPoints: [entry], write: false });
  emit(name, outputFiles[0]?.contents ?? "");
}

const element = await buildElement();
for (const [name, content] of element) emit(name, content);
for (const name of readdirSync("dist/public/assets")) {
  const path = `public/assets/${name}`;
  if (/^chunk-.*\.js$/.test(name) && !element.has(path)) rmSync(join("dist", path), { force: true });
}

await Promise.all([
  bundle("src/index.ts", "worker.js", { minify: true, external: ["cloudflare:workers"], conditions: ["workerd"] }),
  bundle("src/cli/local-worker.ts", "local-worker.js"),
  bundle("src/cli/main.ts", "cli.js", {
    platform: "node",
    external: ["bufferutil", "utf-8-validate", "node-sqlite3-wasm"],
    // `ws`, which Node 20 needs for a socket, is CommonJS.
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
  }),
  bundle("src/client/index.ts", "client.js"),
  bundle("src/engine/index.ts", "engine.js"),
  bundle("src/client/index.ts", "public/client.js", { minify: true }),
  // A classic script, for `importScripts`. It leaves no name in the worker that imports it.
  bundle("src/web/push/worker.ts", "public/push-worker.js", { format: "iife", minify: true }),
  ...readdirSync("src/web/pages").map((name) => {
    const source = `src/web/pages/${name}`;
    if (name.endsWith(".ts")) return bundle(source, `public/assets/${name.replace(/ts$/, "js")}`, { minify: true });
    return emit(
      name.endsWith(".html") || name === "_headers" ? `public/${name}` : `public/assets/${name}`,
      readFileSync(source),
    );
  }),
]);

for (const name of ["swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css"]) {
  emit(`public/assets/${name}`, readFileSync(`node_modules/swagger-ui-dist/${name}`));
}
for (const name of ["openapi.json", "openapi-3.0.json"]) emit(`public/${name}`, readFileSync(`openapi/${name}`));

const { readAssets } = await tsImport("../src/cli/assets.ts", import.meta.url);
/** Someone else's Worker has static assets of its own or none, so ours go into its script. */
const files = [...readAssets("dist/public")].map(([path, { body, headers }]) => {
  const base64 = path.endsWith(".png");
  return [path, { body: body.toString(base64 ? "base64" : "utf8"), base64, headers }];
});
await bundle("src/mountable.ts", "mountable.js", {
  // Our routes run on the Hono that they were tested on. The host's own, a peer dependency, gives only the types.
  external: ["cloudflare:workers", "zod"],
  conditions: ["workerd"],
  plugins: [
    {
      name: "bundled files",
      setup(bundler) {
        bundler.onResolve({ filter: /^bundled:files$/ }, ({ path }) => ({ path, namespace: "bundled" }));
        bundler.onLoad({ filter: /./, namespace: "bundled" }, () => ({
          contents: JSON.stringify(Object.fromEntries(files)),
          loader: "json",
        }));
      },
    },
  ],
});

// The local server takes its bindings from the file that a deployment uses.
emit("wrangler.config.json", JSON.stringify(parse(readFileSync("wrangler.toml", "utf8"))));

if (process.argv.includes("--types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "src/client"], { stdio: "inherit" });
}
