import { uniq } from "es-toolkit";
import { isUrl } from "../../../../extraction/reading/file-kinds.ts";
import type { Collection, Document, ImportItem, Listing, Prisma } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import { catalogues, CATALOGUING, shutTo } from "../../access/rules.ts";
import { visibleRecords } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { forbid, notFound } from "../../core/input.ts";
import { transaction } from "../../core/library.ts";
import { findDocument } from "../../documents/documents.ts";
import { PAGE_TYPE } from "../../intake/imports/admission.ts";
import { detailsOf } from "../details.ts";
import { getOntology } from "../ontologies.ts";
import { addressOf, loadPage } from "../stored-pages.ts";

const WITH_RECORD = { record: true } as const;
export type ListedSource = Prisma.SourceGetPayload<{ include: typeof WITH_RECORD }>;

/** One page of an imported listing, or a page that fitted no ontology. */
export interface ListingPage {
  /** Of its listing, or else of its import's row. */
  id: string;
  address: string;
  collection: Collection;
  listing: Listing | null;
  /** The row of its latest import, unless that has gone with a collection. */
  item: ImportItem | null;
  document: Document;
  /** What the page's links are relative to. */
  url: string;
  /** The documents of all the listing's pages. */
  documentIds: string[];
  /** Those that were read from this page. */
  sources: ListedSource[];
}

export interface PageChoice {
  id: string;
  /** The page that has this record, or that is this document. Otherwise the first. */
  showing?: string;
}

/** A page holds many records, closed ones too, so it is only for those who see them all. */
export async function findListingPage(caller: Caller, { id, showing }: PageChoice): Promise<ListingPage | null> {
  permit(caller, "import files");
  const { db } = caller.library;
  const standing = { kind: { not: "FILE" }, import: { collection: CATALOGUING.where(caller) } } as const;
  const withImport = { import: { include: { collection: true } } } as const;
  const asked = await db.importItem.findFirst({ where: { id, ...standing }, include: withImport });
  const listing = await db.listing.findFirst({
    where: asked && !asked.listingId ? listingOfRow(asked) : { id: asked?.listingId ?? id },
    include: { collection: true },
  });
  if (listing && shutTo(caller).includes(listing.collectionId)) return null;
  const sources = await db.source.findMany({
    where: { listingId: listing?.id ?? "", record: visibleRecords(caller) },
    include: WITH_RECORD,
    orderBy: { id: "asc" },
  });
  const item = listing
    ? await db.importItem.findFirst({ where: { listingId: listing.id, ...standing }, orderBy: { id: "desc" } })
    : asked;
  const current = sources.filter((source) => !detailsOf(source).gone);
  const documentIds = uniq([item, ...current].flatMap((one) => one?.documentId ?? []));
  const wanted = sources.find(({ recordId, documentId }) => recordId === showing || documentId === showing);
  const document = await db.document.findFirst({
    where: { id: wanted?.documentId ?? documentIds[0] ?? "", mediaType: PAGE_TYPE },
  });
  if (!document) return null;

  const onPage = sources.filter(({ documentId }) => documentId === document.id);
  const origin = listing ?? (asked && { address: asked.path, collection: asked.import.collection });
  if (!origin) return null;
  const { address } = origin;
  // Its records have been moved out of a collection that was then deleted.
  const collection = origin.collection.deleted
    ? sources[0] && (await db.collection.findUnique({ where: { id: sources[0].record.collectionId } }))
    : origin.collection;
  if (!collection || !catalogues(caller, collection.id)) return null;
  const url =
    (onPage[0] && detailsOf(onPage[0]).spans[0]?.url) ?? (item?.kind === "URL" ? address : addressOf(address));
  return { id: listing?.id ?? id, address, collection, listing, item, document, url, documentIds, sources: onPage };
}

/** The rows of earlier releases do not name their listing. A row that failed has none. */
function listingOfRow(item: ImportItem & { import: { collectionId: string } }): Prisma.ListingWhereInput {
  if (item.outcome === "FAILED" || item.outcome === "PENDING") return { id: "" };
  return { collectionId: item.import.collectionId, sources: { some: { documentId: item.documentId ?? "" } } };
}

export async function getListingPage(caller: Caller, choice: PageChoice): Promise<ListingPage> {
  return (await findListingPage(caller, choice)) ?? notFound("listing");
}

/** A stored page as markup that runs nothing and asks for nothing. */
export async function showPage(caller: Caller, documentId: string): Promise<string> {
  permit(caller, "import files");
  const document = await findDocument(caller, documentId);
  if (document?.mediaType !== PAGE_TYPE) notFound("saved page");
  return caller.library.pool.run("showPage", await loadPage(caller.library, "about:blank", document));
}

/** Has a listing read with an ontology, as its import would. A URL is fetched again, with the pages that continue it. */
export async function readAgain(caller: Caller, choice: PageChoice, name: string): Promise<ListingPage> {
  const { item, listing, collection, address, documentIds } = await getListingPage(caller, choice);
  const { name: ontology } = await getOntology(caller, name);
  const elsewhere = { mergedIntoId: null, collection: { deleted: false, NOT: CATALOGUING.where(caller) } };
  if (listing && (await caller.library.db.source.count({ where: { listingId: listing.id, record: elsewhere } })) > 0)
    forbid("Some of its records are in a collection that you do not catalogue. Ask an admin.");
  await transaction(caller.library, async (tx) => {
    const data = { ontology, outcome: "PENDING", failure: null, failureCode: null } as const;
    const { id, importId, kind } = item
      ? await tx.db.importItem.update({ where: { id: item.id }, data })
      : await tx.db.importItem.create({
          data: {
            ...data,
            kind: isUrl(address) ? "URL" : "PAGE",
            path: address.replace(/ \(\d+\)$/, ""),
            listingId: listing?.id,
            document: { connect: { id: documentIds[0] } },
            import: { create: { collectionId: collection.id, actor: caller.name } },
          },
        });
    if (kind === "URL") await tx.enqueue("fetch", [{ itemId: id }]);
    else await tx.enqueue("rearrange", [{ importId }]);
  });
  return getListingPage(caller, choice);
}
