import { z } from "zod";
import type { Feed, FeedEntry } from "../../formats/xml/atom.ts";
import { Prisma } from "../../generated/prisma/client.ts";
import { getCollection } from "../collections/collections.ts";
import { visitor } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { checked } from "../core/input.ts";
import type { Library } from "../core/library.ts";
import type { Hit } from "../search/model.ts";
import { essentialParameters, searchIn } from "../search/parameters.ts";
import { search } from "../search/search.ts";
import { exportedRecords } from "./exports.ts";
import { identityOf } from "./identity.ts";

// A feed is what a visitor sees, whoever asks, so these take no caller.

const ENTRIES_OF_A_PAGE = 50;

const PAGE = z
  .string()
  .regex(/^[1-9]\d{0,4}$/, "The page has to be a whole number from 1 to 99,999.")
  .transform(Number)
  .default(1);

/** What a feed follows. */
interface Subject {
  /** The search that finds its records. */
  finding: URLSearchParams;
  name: string;
  description?: string;
  /** Of the feed's first page. */
  feedPath: string;
  pagePath: string;
}

export async function collectionFeed(library: Library, slug: string, parameters: URLSearchParams): Promise<Feed> {
  const { name, description } = await getCollection(visitor(library), slug);
  const finding = new URLSearchParams({ collection: slug });
  const pagePath = `/collections/${slug}`;
  return feedOf(library, { finding, name, description, pagePath, feedPath: `${pagePath}/feed.atom` }, parameters);
}

export function searchFeed(library: Library, parameters: URLSearchParams): Promise<Feed> {
  const finding = essentialParameters(parameters);
  finding.delete("sort");
  // It is named by what was asked alone, so it says nothing of whether a closed collection exists.
  const filters = [...finding].filter(([name]) => name !== "q").map(([name, value]) => `${name}: ${value}`);
  const name = [...finding.getAll("q"), ...filters].join(", ") || "New records";
  const feedPath = finding.size > 0 ? `/feed.atom?${finding}` : "/feed.atom";
  const pagePath = `/search?${new URLSearchParams([...finding, ["sort", "added"]])}`;
  return feedOf(library, { finding, name, feedPath, pagePath }, parameters);
}

async function feedOf(library: Library, subject: Subject, parameters: URLSearchParams): Promise<Feed> {
  const { finding, name, description, feedPath, pagePath } = subject;
  const page = checked(PAGE, parameters.get("page") ?? undefined);
  const stretch = { offset: (page - 1) * ENTRIES_OF_A_PAGE, limit: ENTRIES_OF_A_PAGE };
  const { hits, total, notes } = await search(visitor(library), { ...searchIn(finding), sort: "added", ...stretch });
  const entries = await entriesOf(library, hits);
  const identity = await identityOf(library);
  const pathOf = (number: number): string => `${feedPath}${feedPath.includes("?") ? "&" : "?"}page=${number}`;
  return {
    // The moment of a library's founding is in its backups, and does not change with its name or address.
    key: `${identity.createdAt.toISOString()} ${feedPath}`,
    title: `${name} · ${identity.name}`,
    // A reader of the feed has no other way to learn that its query was not understood as written.
    subtitle: description ?? notes.join(" "),
    author: identity.name,
    updated: latest([identity.createdAt, ...entries.map(({ updated }) => updated)]),
    entries,
    links: {
      self: page === 1 ? feedPath : pathOf(page),
      page: pagePath,
      next: page * ENTRIES_OF_A_PAGE < total ? pathOf(page + 1) : undefined,
    },
  };
}

/**
 * A publication's datestamp moves only when what the public sees has changed, unlike the record's own time. A harvested
 * record may have no publication.
 */
async function entriesOf(library: Library, hits: Hit[]): Promise<FeedEntry[]> {
  const ids = idsOf(hits);
  const publications = await library.db.publication.findMany({
    where: { recordId: { in: ids }, entry: { not: Prisma.DbNull } },
    select: { recordId: true, datestamp: true },
  });
  const items = await exportedRecords(visitor(library), ids);
  return hits.flatMap(({ record: { id, createdAt, updatedAt } }) => {
    const item = items.find((one) => one.id === id);
    const changed = publications.find(({ recordId }) => recordId === id)?.datestamp ?? updatedAt;
    return item ? { item, published: createdAt, updated: latest([createdAt, changed]) } : [];
  });
}

const latest = (dates: Date[]): Date => new Date(Math.max(...dates.map((date) => date.getTime())));
