import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { constants } from "node:os";
import { basename } from "node:path";

/** Finds the workerd process that `start` spawns, which Miniflare keeps to itself, and ties its life to ours. */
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

/** A signal would end this process without its `exit` listeners. */
export function disposeOnExit(runtime: { dispose(): unknown }): void {
  process.once("exit", () => runtime.dispose());
  for (const signal of ["SIGINT", "SIGTERM"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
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
