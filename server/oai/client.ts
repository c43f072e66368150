import { load } from "cheerio";
import iconv from "iconv-lite";
import { InputError } from "../../extraction/input-error.ts";
import type { Fetcher } from "../fetch/fetcher.ts";
import { legalXml } from "../formats/xml.ts";

export interface ForeignRecord {
  identifier: string;
  deleted: boolean;
  /** Dublin Core, by element. */
  elements: Record<string, string[]>;
}

export type Reply =
  | { waitSeconds: number }
  | {
      responseDate: string;
      bySecond: boolean;
      error?: { code: string; message: string } | undefined;
      records: ForeignRecord[];
      token?: string | undefined;
    };

const LARGEST_PAGE = 100 * 2 ** 20;
const WAIT_SECONDS = { usual: 30, longest: 3600 };

/** One request to another repository. Its XML is read leniently, since much of what is out there is not well formed. */
export async function askRepository(
  fetcher: Fetcher,
  baseUrl: string,
  query: Record<string, string | undefined>,
): Promise<Reply> {
  const url = new URL(baseUrl);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  const {
    status,
    bytes,
    retryAfter = "",
  } = await fetcher.get(url.href, { mostBytes: LARGEST_PAGE, ignoreRobots: true, anyStatus: true });
  if (status === 429 || status >= 500) {
    const asked = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
    return {
      waitSeconds: Math.ceil(
        Math.min(WAIT_SECONDS.longest, Number.isNaN(asked) ? WAIT_SECONDS.usual : Math.max(1, asked)),
      ),
    };
  }

  const declared = /^<\?xml[^>]*encoding=["']((?!utf)[\w-]+)/i.exec(bytes.toString("latin1", 0, 100))?.[1];
  // The protocol demands UTF-8, and one stray byte must not turn a whole page into another encoding.
  const xml = declared && iconv.encodingExists(declared) ? iconv.decode(bytes, declared) : bytes.toString();
  const $ = load(xml, { xml: true });
  for (const node of $("*")) if ("name" in node) node.name = node.name.replace(/.*:/, "");
  const textOf = (selection: ReturnType<typeof $>): string => legalXml(selection.first().text()).trim();
  const responseDate = new Date(textOf($("OAI-PMH > responseDate")));
  if (Number.isNaN(responseDate.getTime()))
    throw new InputError("HARVEST_FAILED", `${baseUrl} answered with status ${status}, and not in OAI-PMH.`);
  // A page that was cut short has lost its token too, and would pass for the last.
  if (!/OAI-PMH>\s*(?:<!--[^]*)?$/.test(xml.slice(-2000))) throw new Error("The repository's answer was cut short.");

  const records = $("ListRecords > record")
    .toArray()
    .map((record): ForeignRecord => {
      const elements: Record<string, string[]> = Object.create(null);
      for (const node of $(record).children("metadata").children().children())
        (elements[node.name] ??= []).push(textOf($(node)));
      const header = $(record).children("header");
      return {
        identifier: textOf(header.children("identifier")),
        deleted: header.attr("status") === "deleted",
        elements,
      };
    });
  const error = $("OAI-PMH > error");
  return {
    responseDate: `${responseDate.toISOString().slice(0, 19)}Z`,
    bySecond: textOf($("granularity")).includes("ss"),
    error: error.length > 0 ? { code: error.attr("code") ?? "an error", message: textOf(error) } : undefined,
    records: records.filter(({ identifier }) => identifier),
    token: textOf($("resumptionToken")) || undefined,
  };
}
