import { buildEntry, failedEntry } from "../entry.ts";
import type { CatalogueEntry, CatalogueReader, CatalogueRequest, FailedEntry } from "../model.ts";
import { xmlEntries } from "../xml/entries.ts";
import { binaryRecords, type PlacedRecord } from "./binary.ts";
import { describeMarc } from "./describe.ts";
import { controlOf, type MarcRecord } from "./record.ts";
import { marcRecordOf } from "./xml.ts";

const HOLDINGS = "the holdings of a work that does not stand before it";
/** By position 06 of the leader. */
const NO_WORKS: Partial<Record<string, string>> = {
  u: HOLDINGS,
  v: HOLDINGS,
  x: HOLDINGS,
  y: HOLDINGS,
  z: "an authority record",
  w: "a classification record",
};

const isOwnedBy = (holdings: MarcRecord, work: MarcRecord): boolean =>
  [undefined, controlOf(work, "001")?.trim()].includes(controlOf(holdings, "004")?.trim());

/** A work waits for the holdings records that follow it. */
async function* entriesOf(
  records: AsyncIterable<PlacedRecord | FailedEntry>,
): AsyncIterable<CatalogueEntry | FailedEntry> {
  let work: (PlacedRecord & { holdings: MarcRecord[] }) | undefined;
  function* flush(): Iterable<CatalogueEntry | FailedEntry> {
    const waiting = work;
    work = undefined;
    if (waiting) yield buildEntry(waiting.place, (entry) => describeMarc(entry, waiting.record, waiting.holdings));
  }

  for await (const next of records) {
    const isTitled = "record" in next && next.record.fields.some(({ tag }) => tag === "245");
    const other = "record" in next && !isTitled ? NO_WORKS[next.record.leader[6] ?? ""] : undefined;
    if ("record" in next && other === HOLDINGS && work && isOwnedBy(next.record, work.record)) {
      work.holdings.push(next.record);
      continue;
    }
    yield* flush();
    if ("failure" in next) yield next;
    else if (other) yield failedEntry(next.place, "NOT_A_WORK", `This is ${other}, and so it makes no record.`);
    else work = { ...next, holdings: [] };
  }
  yield* flush();
}

async function* xmlRecords(request: CatalogueRequest): AsyncIterable<PlacedRecord | FailedEntry> {
  for await (const found of xmlEntries(request, "record"))
    yield "failure" in found ? found : { place: found.place, record: marcRecordOf(found.node) };
}

export const readMarc: CatalogueReader = (request) => entriesOf(binaryRecords(request));
export const readMarcXml: CatalogueReader = (request) => entriesOf(xmlRecords(request));
