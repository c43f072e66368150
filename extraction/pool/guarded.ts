import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { sumBy } from "es-toolkit";
import { InputError } from "../input-error.ts";
import { MEMORY_LIMIT_MB } from "./memory.ts";

export interface Guarded {
  /** Only its owner can read it. */
  folder: string;
  /** Runs a program to its end, one at a time. It is given none of Recto's settings. */
  run(program: string, parameters: string[]): Promise<void>;
}

/**
 * Each line of its input names the group of processes that is running, if any. The input ends when the process that
 * writes it does, however that comes about, and then the group and the folder go too.
 */
const GUARD = `while read -r line; do group=$line; done
[ -z "$group" ] || { kill -s KILL -- "-$group"; sleep 1; }
rm -rf -- "$1"`;

const WEIGHED_EVERY_MS = 500;

/** For a pool's process that needs another program. Nothing of that program outlives the process or passes its limits. */
export async function withGuardedFolder<Result>(use: (guarded: Guarded) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "recto-guarded-"));
  const guard = spawn("/bin/sh", ["-c", GUARD, "sh", folder], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  const guardEnded = once(guard, "exit");

  async function run(program: string, parameters: string[]): Promise<void> {
    const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, LANG: "C.UTF-8" };
    const child = spawn(program, parameters, { cwd: folder, env, detached: true, stdio: "ignore" });
    const group = child.pid;
    const ended = once(child, "exit");
    if (group === undefined) {
      // It did not start, and this throws the reason.
      await ended;
      return;
    }
    guard.stdin.write(`${group}\n`);
    let isTooLarge = false;
    const weighing = setInterval(async () => {
      isTooLarge ||= (await kilobytesHeldBy(group)) > MEMORY_LIMIT_MB * 1024;
      if (isTooLarge) child.kill("SIGKILL");
    }, WEIGHED_EVERY_MS);
    await ended.finally(() => clearInterval(weighing));
    endGroup(group);
    guard.stdin.write("\n");
    if (isTooLarge) throw new InputError("MEMORY_LIMIT", `Stopped at the memory limit of ${MEMORY_LIMIT_MB} MB.`);
  }

  try {
    return await use({ folder, run });
  } finally {
    guard.stdin.end();
    await guardEnded;
  }
}

function endGroup(group: number): void {
  try {
    process.kill(-group, "SIGKILL");
  } catch {
    // Usually none of it is left.
  }
}

/** Small Linux systems have no `ps`, and macOS has no `/proc`. */
async function kilobytesHeldBy(group: number): Promise<number> {
  if (existsSync("/proc/self/stat")) {
    return sumBy(readdirSync("/proc").filter(Number), (id) => kilobytesIfIn(group, id));
  }
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pgid=,rss="]).catch(() => ({ stdout: "" }));
  const rows = stdout.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  return sumBy(rows, ([own, kilobytes = 0]) => (own === group ? kilobytes : 0));
}

function kilobytesIfIn(group: number, id: string): number {
  try {
    // After the program's name stand its state, its parent and its group.
    const stat = readFileSync(`/proc/${id}/stat`, "latin1");
    const [, , own] = stat.slice(stat.lastIndexOf(") ") + 2).split(" ");
    if (Number(own) !== group) return 0;
    return Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/status`, "latin1"))?.[1] ?? 0);
  } catch {
    // It has ended meanwhile.
    return 0;
  }
}
