import { isNonEmpty, lastOf } from "../../common/non-empty.ts";
import { canCarry, isDemanding, isMeantFor, lackedFor } from "../formats/demands.ts";
import { OAI_FORMATS } from "../formats/oai-formats.ts";
import { stampOf } from "../formats/phrases.ts";
import { workOf } from "../formats/work.ts";
import type { XmlFormat } from "../formats/xml/xml-format.ts";
import { type Element, each, element, schemaOf } from "../formats/xml/xml.ts";
import type { Identity } from "../generated/prisma/client.ts";
import type { Library } from "../library/core/library.ts";
import {
  countPublications,
  findPublication,
  listPublications,
  listSets,
  type Published,
} from "../library/exchange/publications.ts";
import type { PublishedRecord } from "../library/records/model/published.ts";
import { OaiError } from "./errors.ts";
import { boundsOf, type OaiRequest, type Verb } from "./request.ts";
import { badToken, parseToken, printToken } from "./token.ts";

export interface Provider {
  library: Library;
  identity: Identity & { oaiName: string };
  origin: string;
  pageSize: number;
}

const text = (name: string, content: string): Element => element(name, {}, content);
const identifierOf = ({ identity }: Provider, recordId: string): string => `oai:${identity.oaiName}:${recordId}`;

function formatNamed(prefix: string): XmlFormat {
  const format = OAI_FORMATS.get(prefix);
  if (!format) throw new OaiError("cannotDisseminateFormat", `The formats are ${[...OAI_FORMATS.keys()].join(", ")}.`);
  return format;
}

/** Nothing where the record is deleted. The protocol lets it be so in one format, and stay in the others. */
function entryIn(prefix: string, row: Published): PublishedRecord | undefined {
  const entry = row.entry as PublishedRecord | null;
  return entry && canCarry(prefix, entry) ? entry : undefined;
}

/** Whether a harvester of a format may hold the record, and so must be told of it even when it is deleted. */
const hasBeenIn = (prefix: string, { carriedBy }: Published): boolean =>
  !isDemanding(prefix) || carriedBy.includes(prefix);

function whyNotIn(prefix: string, row: Published): string {
  const entry = row.entry as PublishedRecord | null;
  if (!entry) return `This record is deleted, and never was in ${prefix}.`;
  if (!isMeantFor(prefix, entry)) return `Only theses are in ${prefix}.`;
  return `This record lacks what ${prefix} demands: ${lackedFor(prefix, entry).join(", ")}.`;
}

async function publicationAt(provider: Provider, identifier: string): Promise<Published> {
  const prefix = identifierOf(provider, "");
  const found =
    identifier.startsWith(prefix) && (await findPublication(provider.library, identifier.slice(prefix.length)));
  if (!found) throw new OaiError("idDoesNotExist", "No record has that identifier.");
  return found;
}

function headerOf(provider: Provider, row: Published, entry: PublishedRecord | undefined): Element {
  return element(
    "header",
    { status: entry ? undefined : "deleted" },
    text("identifier", identifierOf(provider, row.recordId)),
    text("datestamp", stampOf(row.datestamp)),
    text("setSpec", row.setSpec),
  );
}

function recordOf(provider: Provider, row: Published, prefix: string, format: XmlFormat): Element {
  const entry = entryIn(prefix, row);
  const work = entry && workOf({ ...entry, id: row.recordId }, provider.origin);
  return element(
    "record",
    {},
    headerOf(provider, row, entry),
    work && element("metadata", {}, format.write(work, provider.identity)),
  );
}

async function list(provider: Provider, request: OaiRequest): Promise<Element[]> {
  const token = request.resumptionToken === undefined ? undefined : parseToken(request.resumptionToken);
  const { metadataPrefix = "", set } = token ?? request;
  if (token && !OAI_FORMATS.has(metadataPrefix)) throw badToken();
  const format = formatNamed(metadataPrefix);
  const carriedBy = isDemanding(metadataPrefix) ? metadataPrefix : undefined;
  const query = token
    ? {
        set,
        carriedBy,
        until: token.until ? new Date(token.until) : undefined,
        after: { datestamp: new Date(token.datestamp), recordId: token.recordId },
      }
    : { set, carriedBy, ...boundsOf(request) };
  const rows = await listPublications(provider.library, query, provider.pageSize + 1);
  const page = rows.slice(0, provider.pageSize);
  if (!isNonEmpty(page)) throw new OaiError("noRecordsMatch", "No record matches.");

  const items = page.map((row) =>
    request.verb === "ListRecords"
      ? recordOf(provider, row, metadataPrefix, format)
      : headerOf(provider, row, entryIn(metadataPrefix, row)),
  );
  const goesOn = rows.length > page.length;
  if (!goesOn && !token) return items;
  const cursor = token?.cursor ?? 0;
  // A record that changes during a harvest comes again at its end, so the list may grow.
  const size = goesOn
    ? Math.max(cursor + rows.length, token?.size ?? (await countPublications(provider.library, query)))
    : cursor + page.length;
  const { datestamp, recordId } = lastOf(page);
  const next =
    goesOn &&
    printToken({
      metadataPrefix,
      set,
      until: query.until?.toISOString(),
      datestamp: datestamp.toISOString(),
      recordId,
      cursor: cursor + page.length,
      size,
    });
  return [...items, element("resumptionToken", { completeListSize: String(size), cursor: String(cursor) }, next)];
}

export const VERBS: Record<Verb, (provider: Provider, request: OaiRequest) => Promise<Element[]>> = {
  async Identify(provider) {
    const { library, identity, origin } = provider;
    const [first] = await listPublications(library, {}, 1);
    const earliest = first && first.datestamp < identity.createdAt ? first.datestamp : identity.createdAt;
    const scheme = schemaOf(
      "http://www.openarchives.org/OAI/2.0/oai-identifier",
      "http://www.openarchives.org/OAI/2.0/oai-identifier.xsd",
    );
    const sample = identifierOf(provider, "01ARZ3NDEKTSV4RRFFQ69G5FAV");
    return [
      text("repositoryName", identity.name),
      text("baseURL", `${origin}/oai`),
      text("protocolVersion", "2.0"),
      text("adminEmail", identity.adminEmail ?? `admin@${identity.oaiName}`),
      text("earliestDatestamp", stampOf(earliest)),
      text("deletedRecord", "persistent"),
      text("granularity", "YYYY-MM-DDThh:mm:ssZ"),
      ...each("compression", ["gzip", "deflate"]),
      element(
        "description",
        {},
        element(
          "oai-identifier",
          scheme,
          text("scheme", "oai"),
          text("repositoryIdentifier", identity.oaiName),
          text("delimiter", ":"),
          text("sampleIdentifier", sample),
        ),
      ),
    ];
  },

  async ListMetadataFormats(provider, { identifier }) {
    const row = identifier === undefined ? undefined : await publicationAt(provider, identifier);
    // A deleted item has those formats in which its deletion can be harvested.
    const has = (prefix: string): boolean =>
      !row || (row.entry ? entryIn(prefix, row) !== undefined : hasBeenIn(prefix, row));
    return [...OAI_FORMATS]
      .filter(([prefix]) => has(prefix))
      .map(([prefix, { schema, namespace }]) =>
        element(
          "metadataFormat",
          {},
          text("metadataPrefix", prefix),
          text("schema", schema),
          text("metadataNamespace", namespace),
        ),
      );
  },

  async ListSets({ library }, { resumptionToken }) {
    if (resumptionToken !== undefined) throw badToken();
    const sets = await listSets(library);
    if (sets.length === 0) throw new OaiError("noSetHierarchy", "There is no public collection yet.");
    return sets.map(({ spec, name }) => element("set", {}, text("setSpec", spec), text("setName", name)));
  },

  async GetRecord(provider, { identifier = "", metadataPrefix = "" }) {
    const format = formatNamed(metadataPrefix);
    const row = await publicationAt(provider, identifier);
    if (!hasBeenIn(metadataPrefix, row) && !entryIn(metadataPrefix, row))
      throw new OaiError("cannotDisseminateFormat", whyNotIn(metadataPrefix, row));
    return [recordOf(provider, row, metadataPrefix, format)];
  },

  ListIdentifiers: list,
  ListRecords: list,
};
