import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder } from "../../e2e/testing/recto.ts";
import { makeReport, type Report, type ReportOptions } from "../../samples/reports.ts";

export const madeUpReport = (options: Partial<ReportOptions>): Report => makeReport({ seed: 0, ...options });

/** Gives the path of its PDF. */
export async function savedReport(report: Report): Promise<string> {
  const file = join(newFolder(), report.name);
  writeFileSync(file, await report.pdf());
  return file;
}
