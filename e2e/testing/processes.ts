import { execFileSync } from "node:child_process";

export interface Process {
  pid: number;
  command: string;
  /** Resident. */
  bytes: number;
}

/** A process and its descendants. */
export function processesFrom(root: number): Process[] {
  const all = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,rss=,args="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const from = (row: string[]): string[][] => [row, ...all.filter(([, parent]) => parent === row[0]).flatMap(from)];
  return all
    .filter(([pid]) => Number(pid) === root)
    .flatMap(from)
    .map(([pid, , kilobytes, ...words]) => ({
      pid: Number(pid),
      command: words.join(" "),
      bytes: 1024 * Number(kilobytes),
    }));
}
