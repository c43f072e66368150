import { compact } from "es-toolkit";
import { type SiteBoundary, LAST, type Site, type SiteStep, type Way } from "../site-model.ts";

/** Plain words as a string of the language, which has no way to hold a quote or a backslash in them. */
export const quoted = (text: string): string => `"${text.replace(/["\\\s]+/g, " ").trim()}"`;

function printStep(step: SiteStep): string {
  if ("selector" in step) return `${step.kind} "${step.selector.source}";`;
  if ("at" in step)
    return `${step.kind} ${step.at === LAST ? "last" : step.at < 0 ? `${-step.at} from end` : step.at};`;
  if (step.kind === "recogniser") return `recogniser ${step.name};`;
  if (step.kind === "attribute") return `attribute "${step.name}";`;
  return step.pattern ? `${step.kind} "${step.pattern.source}";` : `${step.kind};`;
}

export const printWay = (way: Way): string => `{ ${way.map((step) => `${printStep(step)} `).join("")}}`;

function printBoundary(boundary: SiteBoundary): string {
  const selector = `"${boundary.selector.source}"`;
  if (boundary.kind === "from") {
    const { linesAbove } = boundary;
    return `from ${linesAbove > 0 ? `${linesAbove} line${linesAbove > 1 ? "s" : ""} above ` : ""}${selector}`;
  }
  const starting = boundary.kind === "line" && boundary.starting ? ` starting "${boundary.starting.source}"` : "";
  return `each ${boundary.kind === "element" ? "" : `${boundary.kind} `}${selector}${starting}`;
}

/** The clauses that there are, each on a line of its own, from a head to "end;". */
export function printBlock(head: string, clauses: (string | false | undefined)[]): string {
  return [head, ...compact(clauses).map((clause) => `  ${clause};`), "end;"].join("\n");
}

export function printSite({ name, sayings, boundary, skipped, dates, ways }: Site): string {
  return printBlock(`site ${quoted(name)}`, [
    sayings.length > 0 && `says ${sayings.map(quoted).join(", ")}`,
    printBoundary(boundary),
    skipped.length > 0 && `skip ${skipped.map(({ source }) => `"${source}"`).join(", ")}`,
    dates && `dates ${dates}`,
    ...[...ways].map(([field, all]) => `${field} ${all.map(printWay).join(`,\n  ${" ".repeat(field.length)} `)}`),
  ]);
}
