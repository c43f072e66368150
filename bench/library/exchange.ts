import { sum } from "es-toolkit";
import type { Recto } from "../../e2e/testing/recto.ts";
import { OAI_FORMATS } from "../../server/formats/oai-formats.ts";
import { get, quantile, show, timed } from "../support/figures.ts";
import { growLibrary } from "../support/made-up-library.ts";
import { megabytes, sampling } from "../support/memory.ts";
import { keptAs, type Place, withRecto } from "../support/place.ts";

const FORMATS = ["csv", "jsonl", "bibtex", "ris", "mods", "marcxml"];

async function harvest(server: Recto, prefix: string): Promise<{ records: number; pages: number[] }> {
  const result = { records: 0, pages: [] as number[] };
  for (let query: string | undefined = `metadataPrefix=${prefix}`; query;) {
    const start = performance.now();
    const xml = await get(server, `/oai?verb=ListRecords&${query}`);
    result.pages.push(performance.now() - start);
    result.records += xml.split("<metadata>").length - 1;
    query = /<resumptionToken[^>]*>([^<]+)</.exec(xml)?.[1]?.replace(/^/, "resumptionToken=");
  }
  return result;
}

function showGrowth(samples: number[]): void {
  const half = Math.ceil(samples.length / 2);
  show("  most memory in its first half", Math.max(...samples.slice(0, half)), "MB");
  show("  in its second half", Math.max(...samples.slice(half)), "MB");
}

async function measureHarvests(server: Recto): Promise<void> {
  for (const prefix of OAI_FORMATS.keys()) {
    const [{ records, pages }, samples] = await sampling(
      () => megabytes(server),
      () => harvest(server, prefix),
    );
    show(`harvest of ${records} records in ${prefix}`, (1000 * records) / sum(pages), "a second");
    if (prefix !== "oai_dc") continue;
    show("  last five pages to first five", quantile(pages.slice(-6, -1), 0.5) / quantile(pages.slice(0, 5), 0.5));
    showGrowth(samples);
  }
}

/** The harvests alone, which need no search index. */
export function benchHarvest(place: Place, size: number): Promise<void> {
  return withRecto(keptAs(place, `harvest-${size}`), async (server) => {
    server.environment.RECTO_MEILISEARCH = "off";
    await growLibrary(server, size);
    await server.start();
    await server.settled();
    await measureHarvests(server);
  });
}

export async function measureExchange(server: Recto): Promise<void> {
  const look = (): number => megabytes(server);
  await measureHarvests(server);
  const { records: total } = await server.ask("{ status { records } }");
  for (const format of FORMATS) {
    async function download(): Promise<void> {
      const { body, status } = await server.fetch(`/export/${format}`);
      if (status !== 200 || !body) throw new Error(`The export as ${format} answered ${status}`);
      await body.pipeTo(new WritableStream());
    }
    const [time, during] = await sampling(look, () => timed(download));
    show(`export of ${total} as ${format}`, (1000 * total) / time, "a second");
    showGrowth(during);
  }
}
