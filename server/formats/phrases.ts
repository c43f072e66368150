import { compact, uniq } from "es-toolkit";
import { resolvedAddress } from "../../extraction/values/identifiers/addresses.ts";
import type { Work } from "./work.ts";

// How parts of a work are put into words and addresses, where several formats need the same.

type Host = NonNullable<Work["host"]>;

export const present = (...texts: (string | undefined)[]): string[] => compact(texts);

/** In whole seconds, as OAI-PMH and feeds have it. */
export const stampOf = (date: Date): string => `${date.toISOString().slice(0, 19)}Z`;

/** The first page and the last. Anything but one plain range, such as "e1004" or "3-5, 9", stands whole as the first. */
export function pageRange(pages: string | undefined): { first?: string; last?: string } {
  const [, first, last] = /^(\w+) ?\p{Pd}{1,2} ?(\w+)$/u.exec(pages ?? "") ?? [];
  return first ? { first, last } : { first: pages };
}

/** "vol. 3, no. 2, pp. 10-20". */
export function placeInHost({ volume, issue, pages }: Host): string {
  const pagesLabel = /[\p{Pd},]/u.test(pages ?? "") ? "pp." : "p.";
  return present(volume && `vol. ${volume}`, issue && `no. ${issue}`, pages && `${pagesLabel} ${pages}`).join(", ");
}

export const hostStatement = (host: Host): string => present(host.title, placeInHost(host)).join(", ");

/** "Series: Field Notes ; 12", for formats that have no place for its parts. */
export function seriesStatement({ title, number }: NonNullable<Work["series"]>): string {
  return title ? `Series: ${present(title, number).join(" ; ")}` : `Number in the series: ${number}`;
}

/** A DOI or a handle as its address, and any other identifier as the record has it. */
export function resolvable(identifier: Work["identifiers"][number]): string {
  return (["doi", "handle"].includes(identifier.scheme) && resolvedAddress(identifier)) || identifier.text;
}

/** For formats that cannot mark a file as an appendix. Beside a closed main file, one would pass for the work. */
export const filesOfWhole = ({ access, files }: Work): Work["files"] => (access.right === "open" ? files : []);

export const mediaTypesOf = (work: Work): string[] =>
  uniq(filesOfWhole(work).flatMap(({ mediaType }) => mediaType ?? []));

/**
 * A work's identifiers, parted by what they name. An ISSN is that of its journal or series, and a chapter's ISBN is
 * that of its book.
 */
export function identifiersByBearer(work: Work): Record<"own" | "host" | "series", Work["identifiers"]> {
  const parted: ReturnType<typeof identifiersByBearer> = { own: [], host: [], series: [] };
  const { host, series } = work;
  const isInBook = host !== undefined && host.kind !== "journal" && ["chapter", "paper"].includes(work.type.family);
  const issnBearer = host?.kind === "journal" ? "host" : series?.title ? "series" : host ? "host" : "own";
  for (const identifier of work.identifiers) {
    if (identifier.scheme === "issn") parted[issnBearer].push(identifier);
    else parted[identifier.scheme === "isbn" && isInBook ? "host" : "own"].push(identifier);
  }
  return parted;
}
