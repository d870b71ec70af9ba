import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";
import { HangGuard } from "./test/support/hang-guard.js";

const timeouts = { testTimeout: 60_000, hookTimeout: 60_000, expect: { poll: { timeout: 20_000, interval: 50 } } };
const inNode = { ...timeouts, setupFiles: ["test/support/each-file.ts"] };
const slow = { ...inNode, testTimeout: 600_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    // Many tests wait on a server's timers, so more run at once than there are cores.
    maxWorkers: 6,
    reporters: ["default", new HangGuard()],
    silent: "passed-only",
    projects: [
      {
        test: {
          ...inNode,
          name: "node",
          // Loading the contract and compiling its schemas for each file is slow.
          isolate: false,
          include: ["test/**/*.test.ts"],
          exclude: ["test/{objects,web,crash,package,stack}/**"],
        },
      },
      {
        // These run inside workerd, where they can look into an object, evict it and make it fail.
        plugins: [
          cloudflareTest({
            wrangler: { configPath: "wrangler.toml" },
            miniflare: { bindings: { RATE_LIMITS: "off" } },
          }),
        ],
        test: {
          ...timeouts,
          name: "workerd",
          include: ["test/objects/*.test.ts"],
          // Loading the Worker's modules takes longer than most files' tests, so files share a runtime.
          isolate: false,
          setupFiles: ["test/support/each-workerd-file.ts"],
          // Zod alone has nearly a hundred modules.
          deps: { optimizer: { ssr: { enabled: true, include: ["zod"] } } },
        },
      },
      { test: { ...slow, name: "browser", include: ["test/web/*.test.ts"], testTimeout: 240_000 } },
      { test: { ...slow, name: "crash", include: ["test/crash/*.test.ts"] } },
      { test: { ...slow, name: "stack", include: ["test/stack/*.test.ts"], testTimeout: 240_000 } },
      { test: { ...slow, name: "package", include: ["test/package/*.test.ts"] } },
    ],
  },
});
