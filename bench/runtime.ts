import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** The runtime that a server started, and its resident memory. */
export function runtimeOf(serverPid: number): { pid: number; mib: number } {
  const processes = execFileSync("ps", ["-A", "-o", "ppid=,pid=,rss=,comm="], { encoding: "utf8" });
  const [, pid, kib] = new RegExp(`^ *${serverPid} +(\\d+) +(\\d+) .*workerd`, "m").exec(processes) ?? [];
  return { pid: Number(pid), mib: Number(kib) / 1024 };
}

/** The time that a process's threads have run. NaN except on Linux. */
export function cpuMsOf(pid: number): number {
  if (process.platform !== "linux") return Number.NaN;
  const threads = readdirSync(`/proc/${pid}/task`).map((id) =>
    readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8"),
  );
  return threads.reduce((sum, times) => sum + Number.parseInt(times, 10), 0) / 1e6;
}
