import { partition } from "es-toolkit";
import { groupBy } from "../../extraction/lists.ts";
import { type Client, type Connection, unlessOlder } from "../library/client.ts";
import { counted, printable } from "../wording.ts";
import { placeOf as placeOfEntry } from "./catalogues/preview.ts";
import type { Input } from "./inputs.ts";

export interface ImportRow {
  path: string;
  outcome: string;
  failure: string | null;
  recordId: string | null;
  /** Why it was passed over. */
  reason?: string;
  /** The kind of that reason. */
  code?: string;
  /** Of a row that is for an entry of the catalogue at `path`. */
  entry?: { number: number; line: number | null; effect: string | null } | null;
  /** Of a listing. A library of an earlier release does not say. */
  ontology?: string | null;
  recordCount?: number | null;
  withdrawnCount?: number | null;
  teachable?: boolean;
}

export type Counts = Record<
  "total" | "pending" | "catalogued" | "needsReview" | "duplicate" | "attached" | "failed",
  number
>;

/** The rows with an outcome, or all. Those of listings come in any case, with what was read. */
export async function itemsOf(
  client: Client,
  id: string,
  outcome: string | null,
  hasEntries = false,
): Promise<ImportRow[]> {
  const entry = hasEntries ? "entry { number line effect }" : "";
  const query = `query($id: ID!, $outcome: Outcome, $after: String) { import(id: $id) {
    rows: items(first: 200, outcome: $outcome, after: $after) { nodes { id path outcome failure recordId ${entry} } pageInfo { hasNextPage endCursor } } } }`;
  const listingQuery = `query($id: ID!, $after: String) { import(id: $id) { rows: listings(first: 200, after: $after) {
    nodes { id path outcome failure recordId ontology recordCount withdrawnCount teachable } pageInfo { hasNextPage endCursor } } } }`;
  const items = await allRows<ImportRow & { id: string }>(client, query, { id, outcome });
  const listings = (await allRows<ImportRow & { id: string }>(client, listingQuery, { id }).catch(unlessOlder)) ?? [];
  return [...new Map([...items, ...listings].map((item) => [item.id, item])).values()];
}

export const outcomeInWords = ({ outcome }: ImportRow): string => outcome.toLowerCase().replace("_", " ");

function listingInWords({ ontology, recordCount, withdrawnCount }: ImportRow): string {
  const withdrawn = withdrawnCount ? ` Left withdrawn, as a person decided: ${withdrawnCount}.` : "";
  return `${counted(recordCount ?? 0, "record")}, read as ${ontology}.${withdrawn}`;
}

interface PassedOver {
  path: string;
  reason: string;
  code?: string;
}

export async function passedOverIn(client: Client, id: string): Promise<ImportRow[]> {
  const query = `query($id: ID!, $after: String) { import(id: $id) {
    rows: omissions(first: 200, awaited: false, after: $after) { nodes { path reason code } pageInfo { hasNextPage endCursor } } } }`;
  const rows = await allRows<PassedOver>(client, query, { id });
  return rows.map(passedOverItem);
}

export function passedOverItem({ path, reason, code }: PassedOver): ImportRow {
  return { path, reason, code, outcome: "PASSED_OVER", failure: null, recordId: null };
}

async function allRows<Row>(client: Client, query: string, variables: object): Promise<Row[]> {
  const all: Row[] = [];
  for (let after: string | null = null, more = true; more;) {
    const { rows }: { rows: Connection<Row> } = await client.ask(query, { ...variables, after });
    all.push(...rows.nodes);
    after = rows.pageInfo.endCursor;
    more = rows.pageInfo.hasNextPage;
  }
  return all;
}

/** The files of a zip or a portfolio stand in its place, and whatever a page led to comes last. */
export function inInputOrder(inputs: Input[], items: ImportRow[]): ImportRow[] {
  const places = new Map(inputs.map(({ name }, at) => [name, at]));
  const placeOf = ({ path }: ImportRow): number =>
    places.get(path) ?? places.get(/^.*?\.(?:zip|pdf)(?=\/)/i.exec(path)?.[0] ?? "") ?? inputs.length;
  return items.toSorted((a, b) => placeOf(a) - placeOf(b));
}

interface Reporting {
  json?: boolean;
  approve?: boolean;
  /** In records, of which a listing has many. */
  approved: number;
  /** The records that the approval skipped, and the files that this left in review. */
  skipped: number;
  inReview: number;
  /** If it has catalogues. Their withdrawn entries count as catalogued. */
  entries?: { withdrawn: number };
}

const OMISSIONS_TOLD = 10;

/** Each of a thousand DSpace items has a licence to pass over. Every failure is told. */
function abridged(items: ImportRow[]): ImportRow[] {
  const [omitted, others] = partition(items, ({ reason }) => reason !== undefined);
  const told = [...groupBy(omitted, ({ code, reason }) => code ?? reason).values()].flatMap((same) => {
    const more = passedOverItem({
      path: `${same.length - OMISSIONS_TOLD} more`,
      reason: "The reason is of the same kind.",
    });
    return same.length > OMISSIONS_TOLD + 1 ? [...same.slice(0, OMISSIONS_TOLD), more] : same;
  });
  return [...told, ...others];
}

export function report(items: ImportRow[], counts: Counts, reporting: Reporting): void {
  const { json, approve, approved, skipped, inReview, entries } = reporting;
  const withdrawn = entries?.withdrawn ?? 0;
  const passedOver = items.filter(({ reason }) => reason).length;
  for (const item of entries && !json ? abridged(items) : items) {
    const { path: file, failure, recordId, reason, ontology, recordCount, withdrawnCount } = item;
    const listing = recordCount && !failure ? { ontology, records: recordCount, withdrawn: withdrawnCount } : undefined;
    const place = item.entry && { entry: item.entry.number, line: item.entry.line ?? undefined };
    const entry = item.entry && { ...place, effect: item.entry.effect };
    if (json)
      console.log(
        JSON.stringify(
          failure
            ? { file, error: failure, ...place }
            : { file, outcome: outcomeInWords(item), id: recordId, reason, ...listing, ...entry },
        ),
      );
    else if (listing) console.log(`${file}: ${listingInWords(item)}`);
    else console.error(printable(`${placeOfEntry(file, item.entry)}: ${failure ?? `Passed over. ${reason}`}`));
  }
  if (items.some(({ teachable }) => teachable))
    console.error("To teach Recto such a page by pointing, open this import under Workbench → Imports.");
  const parts = [
    ...(approve
      ? [
          `${counts.catalogued + counts.needsReview - inReview - withdrawn} approved`,
          ...(inReview > 0 ? [`${inReview} in review`] : []),
        ]
      : [`${counts.catalogued - withdrawn} catalogued`, `${counts.needsReview} in review`]),
    ...(withdrawn > 0 ? [`${withdrawn} withdrawn`] : []),
    `${counts.duplicate} duplicate`,
    ...(counts.attached > 0 ? [`${counts.attached} attached`] : []),
    `${counts.failed} failed`,
  ];
  (json ? console.error : console.log)(
    `${counts.total} ${counts.total === 1 ? "file" : entries ? "files and entries" : "files"}: ${parts.join(", ")}.${passedOver > 0 ? ` Passed over: ${passedOver}.` : ""}`,
  );
  if (approved > 0 && counts.duplicate > 0) console.error(`Records approved, with those of duplicates: ${approved}.`);
  if (skipped > 0)
    console.error(
      `Records not approved, as they have no title or a person or their catalogue held them back: ${skipped}.`,
    );
  if (counts.failed > 0) process.exitCode = 1;
}
