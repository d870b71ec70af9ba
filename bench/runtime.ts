import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** The runtime that a server started, and its resident memory. */
export function runtimeOf(serverPid: number): { pid: number; mib: number } {
  const processes = execFileSync("ps", ["-A", "-o", "ppid=,pid=,rss=,comm="], { encoding: "utf8" });
  const [, pid, kib] = new RegExp(`^ *${serverPid} +(\\d+) +(\\d+) .*workerd`, "m").exec(processes) ?? [];
  return { pid: Number(pid), mib: Number(kib) / 1024 };
}

/** The time that a process's main thread has run. Linux only. */
export function cpuMsOf(pid: number): number {
  return Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;
}
