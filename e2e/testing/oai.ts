import { SaxesParser } from "saxes";

export const LIST = "verb=ListRecords&metadataPrefix=oai_dc";

export interface OaiAnswer {
  xml: string;
  /** A deleted one has null for its title. */
  records: { id: string; datestamp: string; title: string | null | undefined }[];
  error: string | undefined;
  token: string | undefined;
  date: string;
}

export const all = (xml: string, pattern: RegExp): string[] => [...xml.matchAll(pattern)].map((match) => match[1]!);

/** Throws at anything that is not well-formed. */
export function readOai(xml: string): OaiAnswer {
  new SaxesParser().write(xml).close();
  return {
    xml,
    records: all(xml, /<record>([^]*?)<\/record>/g).map((record) => ({
      id: all(record, /<identifier>oai:example.org:(\w+)/g)[0]!,
      datestamp: all(record, /<datestamp>(.*?)</g)[0]!,
      title: record.includes('status="deleted"') ? null : all(record, /<dc:title>(.*?)</g)[0],
    })),
    error: all(xml, /<error code="(\w+)"/g)[0],
    token: all(xml, /<resumptionToken[^>]*>([^<]+)</g)[0],
    date: all(xml, /<responseDate>(.*?)</g)[0]!,
  };
}

/** Follows a list to its end. */
export async function harvestWith(
  ask: (query: string) => Promise<OaiAnswer>,
  query: string,
  betweenPages?: () => Promise<unknown>,
): Promise<{ pages: OaiAnswer[]; records: OaiAnswer["records"] }> {
  const pages = [await ask(query)];
  while (pages.at(-1)!.token) {
    await betweenPages?.();
    pages.push(await ask(`verb=ListRecords&resumptionToken=${pages.at(-1)!.token}`));
  }
  return { pages, records: pages.flatMap(({ records }) => records) };
}
