import type { NonEmpty } from "../../../../common/non-empty.ts";
import { type OfferedFormat, RICH_FORMATS, type RichFormat } from "../../../../extraction/exchange/oai-page.ts";
import { InputError } from "../../../../extraction/input-error.ts";

export const HARVEST_FORMATS = ["best", "mods", "marcxml", "oai_dc"] as const;

/** One walk through a repository's list. */
export interface Pass {
  prefix: string;
  /** Missing for Dublin Core. */
  format?: RichFormat;
}

export const DUBLIN_CORE: Pass = { prefix: "oai_dc" };

/**
 * A richer format comes first, and Dublin Core after it. Only that must carry every item, so only that can say which
 * are deleted. And a repository's crosswalk to the richer one may leave out fields that its Dublin Core has.
 */
export function passesFor(wanted: string, offered: OfferedFormat[]): NonEmpty<Pass> {
  const rich = (Object.keys(RICH_FORMATS) as RichFormat[])
    .filter((format) => wanted === "best" || wanted === format)
    .flatMap((format) => {
      const bare = ({ namespace }: OfferedFormat): string => namespace.replace(/^https?:\/\/|\/$/g, "");
      const own = offered.filter((one) => one.prefix && bare(one) === RICH_FORMATS[format].namespace);
      const prefix = (own.find((one) => one.prefix === format) ?? own[0])?.prefix;
      return prefix ? { prefix, format } : [];
    });
  if (rich[0]) return offered.some(({ prefix }) => prefix === DUBLIN_CORE.prefix) ? [rich[0], DUBLIN_CORE] : [rich[0]];
  if (wanted === "best") return [DUBLIN_CORE];
  const others = offered.map(({ prefix }) => prefix).join(", ") || "no formats";
  throw new InputError("HARVEST_FAILED", `The repository does not offer ${wanted}. It lists ${others}.`);
}
