import { InputError } from "../../../extraction/input-error.ts";
import { isOntologyField } from "../../../extraction/values/model.ts";
import { parseQuery } from "../../search/query.ts";
import { FACETS } from "../../search/record-index.ts";
import type { Caller } from "../caller.ts";
import { checked, optionalText } from "../input.ts";
import { typedFields } from "../listings/typed-fields.ts";
import { termKey } from "../records/terms.ts";
import { findableRecords, seesFilesOf } from "../visibility.ts";
import { askDatabase } from "./in-database.ts";
import { askMeilisearch } from "./in-meilisearch.ts";
import type { Answer, Plan, SearchRequest, SearchResult } from "./model.ts";

const MOST_CLAUSES = 40;
/** How many ids one round of a whole search brings. */
const STRETCH = 5000;

export async function search(caller: Caller, request: SearchRequest): Promise<SearchResult> {
  const { found, total, facets, limited } = await answer(caller, await planOf(caller, request));
  // The database has the last word on who sees what, since the index may be a moment behind.
  const where = { id: { in: found.map(({ id }) => id) }, ...findableRecords(caller) };
  const records = found.length > 0 ? await caller.library.db.record.findMany({ where }) : [];
  const hits = found.flatMap((hit) => {
    const record = records.find(({ id }) => id === hit.id);
    if (!record || (hit.inTextOnly && !seesFilesOf(caller, record))) return [];
    const passage = seesFilesOf(caller, record) ? hit.passage : undefined;
    return { ...hit, record, passage, words: [...new Set([...hit.words, ...(passage?.words ?? [])])] };
  });
  return { hits, facets, limited, total: total - (found.length - hits.length) };
}

/** The ids of all that a search finds, stretch by stretch. The caller checks them against the database. */
export async function* allFound(
  caller: Caller,
  request: Pick<SearchRequest, "query" | "filters" | "sort">,
): AsyncIterable<string[]> {
  const plan = await planOf(caller, { ...request, offset: 0, limit: STRETCH });
  let wasLimited: boolean | undefined;
  for (let offset = 0, total = 1; offset < total; offset += STRETCH) {
    const stretch = await answer(caller, { ...plan, offset });
    // A part must not pass for the whole, least of all in a bulk edit. The two searches differ in their order too.
    if (stretch.isCut || stretch.limited !== (wasLimited ??= stretch.limited))
      throw new InputError(
        "LIMITED_SEARCH",
        "Search is limited just now, and cannot list all of these records. Narrow the search, or try again later.",
      );
    total = stretch.total;
    yield stretch.found.map(({ id }) => id);
  }
}

async function answer(caller: Caller, plan: Plan): Promise<Answer & { limited: boolean }> {
  const { search: engine, log } = caller.library;
  const client = engine.status().engine === "meilisearch" ? engine.client() : undefined;
  const full = await (client && askMeilisearch(client, caller, plan))?.catch(
    (error: unknown) => void log.warn({ err: error }, "Meilisearch did not answer a search"),
  );
  return { ...(full ?? (await askDatabase(caller, plan))), limited: !full };
}

async function planOf(caller: Caller, { query = "", filters = [], ...rest }: SearchRequest): Promise<Plan> {
  const text = checked(optionalText("The query", 2000), query);
  const mentionsField =
    /\b\p{Lu}\p{L}*:/u.test(text) ||
    filters.some(({ field }) => isOntologyField(field)) ||
    isOntologyField(rest.sort?.replace(/^-/, "") ?? "");
  const listingFields = mentionsField
    ? [...(await typedFields(caller.library)).values()].flat().map(({ name }) => name)
    : [];
  const known: readonly string[] = [...FACETS, ...listingFields];
  const unknown = filters.find(({ field }) => !known.includes(field));
  if (unknown)
    throw new InputError(
      "BAD_INPUT",
      `There is no facet "${unknown.field}". The facets are ${FACETS.join(", ")}, and the fields of ontologies.`,
    );
  if (
    ![undefined, "relevance", "newest", "oldest", "title", "added", ...listingFields].includes(
      rest.sort?.replace(/^-(?=\p{Lu})/u, ""),
    )
  ) {
    throw new InputError(
      "BAD_INPUT",
      `There is no order "${rest.sort}". Use relevance, newest, oldest, title, added, or a field of an ontology.`,
    );
  }
  const parsed = parseQuery(text, listingFields);
  if (parsed.clauses.length + filters.length > MOST_CLAUSES)
    throw new InputError("TOO_LARGE", `A search has at most ${MOST_CLAUSES} conditions.`);
  const exactIds = await holdersOf(caller, parsed.text);
  return { ...rest, filters, clauses: parsed.clauses, text: exactIds ? "" : parsed.text, exactIds };
}

/** The records whose number or DOI the query is, however either is punctuated. */
async function holdersOf(caller: Caller, text: string): Promise<string[] | undefined> {
  const key = termKey("identifier", text.replace(/^\W*(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:)/i, ""));
  if (!/\d/.test(key) || key.length < (/\p{L}/u.test(key) ? 3 : 5)) return undefined;
  const where = {
    field: "identifier",
    key: { in: ["", "isbn", "issn", "arxiv"].map((label) => label + key) },
    record: findableRecords(caller),
  };
  const terms = await caller.library.db.term.findMany({ where, select: { recordId: true }, take: 1000 });
  return terms.length > 0 ? terms.map(({ recordId }) => recordId) : undefined;
}
