// Where a repository shows an item, and where its files are to be had.

import { accessOf } from "../../../extraction/catalogues/fields/access.ts";
import { isWebAddress, looksLikeFile, oldAddressIn } from "../../../extraction/catalogues/fields/linked.ts";
import type { StatedAccess } from "../../../extraction/catalogues/model.ts";
import { itemPathOf } from "../../../extraction/catalogues/old-paths.ts";
import type { ForeignRecord } from "../../../extraction/exchange/oai-page.ts";
import { addressOf } from "../../../extraction/values/identifiers/addresses.ts";
import { today } from "../../library/files/closure.ts";

export interface Whereabouts {
  /** The main one first. */
  files: string[];
  /** Other addresses, of which one may be its landing page. */
  pages: string[];
  /** The repository does not let everyone have it today. */
  isClosed: boolean;
  /** Those of its files of which only that is said. */
  closedFiles: string[];
}

export function isClosedToday(stated: StatedAccess | undefined): boolean {
  if (stated?.access === "embargoed") return stated.until > today();
  return stated?.access === "members";
}

/** EPrints names an item's page among its relations. */
const linksIn = ({ elements }: ForeignRecord): string[] => [
  ...(elements.identifier ?? []),
  ...(elements.relation ?? []),
];

const numberOf = ({ identifier }: ForeignRecord): string | undefined => /^oai:.+:(\d+)$/.exec(identifier)?.[1];

/** An address that has the number with which the item's own identifier ends. */
const isNumbered = (record: ForeignRecord, link: string): boolean =>
  isWebAddress(link) && itemPathOf(URL.parse(link)?.pathname ?? "") === `/${numberOf(record)}`;

export function whereaboutsOf(record: ForeignRecord): Whereabouts {
  const { entry, elements } = record;
  if (entry) {
    const stated = (entry.values.identifier ?? []).flatMap((value) => addressOf("identifier", value) ?? []);
    const closed = entry.files.filter(({ access }) => isClosedToday(access));
    return {
      files: entry.files.toSorted((a, b) => Number(b.main ?? 0) - Number(a.main ?? 0)).map(({ location }) => location),
      pages: [...entry.addresses.filter(isWebAddress), ...stated],
      isClosed: isClosedToday(entry.access) || entry.hidden !== undefined,
      closedFiles: closed.map(({ location }) => location),
    };
  }
  const links = linksIn(record).filter((link) => elements.identifier?.includes(link) || isNumbered(record, link));
  const addresses = links.filter(isWebAddress);
  const statements = Object.entries(elements).flatMap(([name, texts]) =>
    // DSpace gives the end of an embargo as one more time among the dates.
    texts.map((text) => ({ name: name === "date" && /T\d/.test(text) ? "available" : name, text })),
  );
  return {
    files: addresses.filter(looksLikeFile),
    pages: addresses.filter((address) => !looksLikeFile(address)),
    isClosed: isClosedToday(accessOf(statements)),
    closedFiles: [],
  };
}

export function together(rich: Whereabouts | undefined, plain: Whereabouts): Whereabouts {
  if (!rich) return plain;
  return {
    files: rich.files.length > 0 ? rich.files : plain.files,
    pages: [...rich.pages, ...plain.pages],
    isClosed: rich.isClosed || plain.isClosed,
    closedFiles: rich.closedFiles,
  };
}

export function oldAddressesOf(record: ForeignRecord): string[] {
  const { entry, elements, identifier } = record;
  const handle = /^oai:[^:]+:(\d[\d.]*\/[^/\s]+)$/.exec(identifier)?.[1];
  const links = [...linksIn(record), ...(entry?.values.identifier ?? []).map(({ text }) => text)];
  return [
    ...(handle ? [`/handle/${handle}`] : []),
    ...(entry?.addresses ?? []),
    ...(elements.identifier ?? []).flatMap((text) => oldAddressIn(text) ?? []),
    ...links.filter((link) => isNumbered(record, link)),
  ];
}
