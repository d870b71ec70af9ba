import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { constants } from "node:os";
import { basename } from "node:path";

/**
 * Finds the workerd process that `start` spawns, which Miniflare keeps to itself, and ties its life to ours.
 * It cannot tell two apart, so start one at a time.
 */
export async function superviseRuntime<Result>(start: () => Promise<Result>, onExit: () => void): Promise<Result> {
  const notice = (message: unknown): void => {
    const child = (message as { process: ChildProcess }).process;
    child.once("spawn", () => {
      if (!basename(child.spawnfile).startsWith("workerd")) return;
      child.once("exit", onExit);
      reapWhenWeDie(child);
    });
  };
  subscribe("child_process", notice);
  try {
    return await start();
  } finally {
    unsubscribe("child_process", notice);
  }
}

/** Returns a function that takes the listeners off again. */
export function disposeOnExit(runtime: { dispose(): unknown }): () => void {
  const dispose = (): unknown => runtime.dispose();
  // A signal would end this process without its `exit` listeners.
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);
  process.once("exit", dispose).once("SIGINT", exit).once("SIGTERM", exit);
  return () => process.off("exit", dispose).off("SIGINT", exit).off("SIGTERM", exit);
}

/** After a SIGKILL of this process, workerd would keep the port and the data. Windows ends it by itself. */
function reapWhenWeDie(runtime: ChildProcess): void {
  if (process.platform === "win32") return;
  const reaper = spawn("/bin/sh", ["-c", 'read -r _; kill -9 "$0"', String(runtime.pid)], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  reaper.on("error", () => {});
  runtime.once("exit", () => reaper.kill("SIGKILL"));
}
