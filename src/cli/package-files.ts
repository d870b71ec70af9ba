import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Found by the package's name, so that it is the same from dist/ and from the source, which the tests import. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("trash-api/package.json"));

/** The path of a file in dist/. */
export function built(name: string): string {
  return join(PACKAGE_ROOT, "dist", name);
}
