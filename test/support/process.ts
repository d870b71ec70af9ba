import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

const stops = [];
const folders = [];

export async function cleanUp() {
  await Promise.all(stops.splice(0).map((stop) => stop()));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** `stop` must bear being called twice. */
export function stopAtEndOfFile(stop) {
  stops.push(stop);
}

export function tempFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "trash-test-")));
  return folders.at(-1);
}

/** Starts a command in a process group of its own, which ends with the test file at the latest. */
export function launch(command, args, options = {}) {
  const child = spawn(command, args, { cwd: ROOT, detached: true, ...options });
  let ended = false;
  const handle = {
    pid: child.pid,
    stdin: child.stdin.on("error", () => {}),
    stdout: "",
    stderr: "",
    /** Settles when every process that holds its output has ended. */
    closed: once(child, "close").then(([code]) => {
      ended = true;
      return { code, stdout: handle.stdout, stderr: handle.stderr };
    }),
    async printed(pattern) {
      while (!pattern.test(handle.stdout)) {
        if (ended) throw new Error(`It ended without printing ${pattern}:\n${handle.stdout}${handle.stderr}`);
        await Promise.race([once(child.stdout, "data"), handle.closed]);
      }
      return pattern.exec(handle.stdout);
    },
    killGroup(signal = "SIGKILL") {
      try {
        if (!ended) process.kill(-child.pid, signal);
      } catch (error) {
        if (error.code !== "ESRCH") throw error;
      }
      return handle.closed;
    },
  };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      handle[name] += text;
    });
  }
  stopAtEndOfFile(handle.killGroup);
  return handle;
}

export function run(command, args, { input = "", ...options } = {}) {
  const child = launch(command, args, options);
  child.stdin.end(input);
  return child.closed;
}
