import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeReport, type Report, type ReportOptions } from "../../../samples/reports.ts";
import { newFolder } from "../recto.ts";

export const reports = (count: number, options: Partial<ReportOptions> = {}): Report[] =>
  Array.from({ length: count }, (_, at) => makeReport({ ...options, seed: at + (options.seed ?? 0) }));

export async function filesOf(made: Report[]): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  for (const report of made) files[report.name] = await report.pdf();
  return files;
}

/** Writes files into a new folder, and gives their paths. */
export function saved(files: Record<string, Uint8Array | string>, folder = newFolder()): string[] {
  return Object.entries(files).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}
