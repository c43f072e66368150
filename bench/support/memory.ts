import { readFileSync } from "node:fs";
import { mapValues, sumBy } from "es-toolkit";
import { processesFrom } from "../../e2e/testing/processes.ts";
import type { Recto } from "../../e2e/testing/recto.ts";

const SAMPLE_MS = 2000;

/** A figure of Linux's account of a process, in megabytes. 0 once the process has gone. */
function figureOf(pid: number, name: "RssAnon" | "VmHWM"): number {
  try {
    return Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** Of a server and all its children. Mapped files are left out: Meilisearch maps its index, and the system takes that back at need. */
export const megabytes = (server: Recto): number => sumBy(server.processes(), ({ pid }) => figureOf(pid, "RssAnon"));

const PARTS = { server: /recto\.js/, database: /child\.js/, pools: /worker\.js/, Meilisearch: /meilisearch/, all: /./ };
type Part = keyof typeof PARTS;
export const PART_NAMES = Object.keys(PARTS) as Part[];

/** The same by part, and then in all. */
export function megabytesByPart(server: Recto): Record<Part, number> {
  const sizes = server.processes().map(({ pid, command }) => ({ command, size: figureOf(pid, "RssAnon") }));
  return mapValues(PARTS, (pattern) => sumBy(sizes, ({ command, size }) => (pattern.test(command) ? size : 0)));
}

/** With mapped files, and with shared pages counted for each process. */
export const residentMegabytes = (server: Recto): number => sumBy(server.processes(), ({ bytes }) => bytes) / 2 ** 20;

/** The most that any one of a process's descendants has held, Meilisearch aside. */
export const largestBelow = (root: number): number =>
  Math.max(
    0,
    ...processesFrom(root)
      .slice(1)
      .filter(({ command }) => !command.includes("meilisearch"))
      .map(({ pid }) => figureOf(pid, "VmHWM")),
  );

/** Does some work, and gives its result with what `look` saw meanwhile. */
export async function sampling<Sample, Result>(
  look: () => Sample,
  work: () => Promise<Result>,
): Promise<[Result, Sample[]]> {
  const samples = [look()];
  const timer = setInterval(() => samples.push(look()), SAMPLE_MS);
  const result = await work().finally(() => clearInterval(timer));
  return [result, [...samples, look()]];
}
