import { CATALOGUE_FORMATS } from "../../../extraction/catalogues/model.ts";
import { KEEP, type LeftoverChoice, OMIT } from "../../../server/library/intake/catalogues/mapping.ts";
import type { Leftover, PackagePreview } from "../../../server/library/intake/catalogues/model.ts";
import { counted, printable } from "../../wording.ts";

export type ShownPreview = Omit<PackagePreview, "leftovers"> & { leftovers: (Leftover & { to: string })[] };

const SAMPLE_SHOWN = 60;

export function placeOf(
  path: string,
  entry: { number?: number | null; line?: number | null } | null | undefined,
): string {
  if (!entry?.number || /(?:^|\/)dublin_core\.xml$/.test(path)) return path;
  return `${path}, entry ${entry.number}${entry.line ? ` (line ${entry.line})` : ""}`;
}

const targetInWords = (to: string): string =>
  to === KEEP ? "kept for members" : to === OMIT ? "left out" : `to ${to}`;

const brief = (text: string): string => `"${text.length > SAMPLE_SHOWN ? `${text.slice(0, SAMPLE_SHOWN)}…` : text}"`;

export function previewInWords(preview: ShownPreview): string {
  const { catalogues, entries, known, failed, hidden, files, closedFiles, missingFiles, otherFiles, leftovers } =
    preview;
  if (catalogues.length === 0) return `No catalogue was found. Files to catalogue by themselves: ${otherFiles}.`;
  const lines = catalogues.map(
    ({ format, path, count }) => `${path}${count > 1 ? ` and ${count - 1} more` : ""}: ${CATALOGUE_FORMATS[format]}.`,
  );
  lines.push(
    `${counted(entries, "entry", "entries")}: ${entries - known - failed} new, ${known} known, ${failed} unreadable.`,
  );
  if (hidden > 0) lines.push(`Withdrawn or private, and so not published: ${hidden}.`);
  if (files + missingFiles > 0)
    lines.push(`Files that entries name: ${files} found, of which ${closedFiles} closed, and ${missingFiles} missing.`);
  if (otherFiles > 0) lines.push(`Files that no entry names, and that are catalogued by themselves: ${otherFiles}.`);
  if (leftovers.length > 0) lines.push("Without a field (choose with --map, --local, --note or --omit):");
  const widthOf = (texts: string[]): number => Math.max(...texts.map(({ length }) => length));
  const names = leftovers.map(({ name }) => name);
  const targets = leftovers.map(({ to }) => targetInWords(to));
  for (const { name, count, samples, to } of leftovers) {
    const cells = [
      name.padEnd(widthOf(names)),
      String(count).padStart(String(entries).length),
      targetInWords(to).padEnd(widthOf(targets)),
    ];
    lines.push(`  ${cells.join("  ")}  ${samples.slice(0, 2).map(brief).join(", ")}`);
  }
  return lines.map(printable).join("\n");
}

/** A misspelt name would otherwise do nothing, unseen. */
export function warnOfUnused(choices: LeftoverChoice[], preview: ShownPreview | null | undefined): void {
  for (const { name } of choices)
    if (!preview?.leftovers.some((leftover) => leftover.name === name))
      console.error(`No entry has anything left over as "${name}".`);
}
