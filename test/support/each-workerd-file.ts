// Files in test/objects share a runtime, so each leaves it as it found it: no objects, and the same variables.
import { env, reset } from "cloudflare:test";
import { afterAll, vi } from "vitest";

const bindings = { ...env };

afterAll(async () => {
  await reset();
  vi.restoreAllMocks();
  for (const name of Object.keys(env)) delete env[name];
  Object.assign(env, bindings);
});
