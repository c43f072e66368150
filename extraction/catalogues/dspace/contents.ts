import { wordSet } from "../../values/text.ts";
import { CLOSED } from "../fields/access-statements.ts";
import { firstOpenDay, stricter } from "../fields/access.ts";
import type { NamedFile, StatedAccess } from "../model.ts";

/** What DSpace makes or keeps for itself. */
const NO_CONTENT = wordSet("LICENSE CC-LICENSE CC_LICENSE THUMBNAIL TEXT BRANDED_PREVIEW METADATA SWORD ORE");
/** It shows no other bundles to the public. */
const SHOWN = wordSet("ORIGINAL CONTENT");

/** A line that sets any permission takes away those that the file would have had. */
function closings(option: (name: string) => string[], bundle: string): StatedAccess[] {
  const permissions = option("permissions");
  const isForAnyone = permissions.some((one) => /^-r\s*(['"]?)Anonymous\1$/i.test(one));
  const embargoes = option("embargo").map((text): StatedAccess => {
    const until = firstOpenDay(text);
    return until ? { access: "embargoed", until } : CLOSED;
  });
  return (permissions.length > 0 && !isForAnyone) || !SHOWN.has(bundle) ? [CLOSED] : embargoes;
}

/** A file with its options, such as "bundle:ORIGINAL". Nothing if it is no part of the work. */
export function contentFile(name: string, options: string[], ofItem: StatedAccess | undefined): NamedFile | undefined {
  const option = (wanted: string): string[] =>
    options.flatMap((one) => (one.toLowerCase().startsWith(`${wanted}:`) ? one.slice(wanted.length + 1).trim() : []));
  // A file that was registered, and not copied: "-r -s 1 -f path".
  const location = name.replace(/^-r\s+-s\s+\d+\s+-f\s+/, "");
  const bundle = option("bundle")[0]?.toUpperCase() ?? (location === "license.txt" ? "LICENSE" : "ORIGINAL");
  if (!location || NO_CONTENT.has(bundle)) return undefined;
  const [label] = option("description");
  const [first, ...others] = closings(option, bundle);
  return {
    location,
    ...(label && { label }),
    ...(option("primary")[0]?.toLowerCase() === "true" && { main: true }),
    ...(first && { access: [...others, ofItem].reduce<StatedAccess>(stricter, first) }),
  };
}

/** Tabs part the options, and an editor may have made spaces of them. */
const BEFORE_OPTION = /\t+| +(?=(?:bundle|permissions|description|primary|embargo):)/;

/** The files that an item's `contents` lists. */
export const contentFiles = (contents: string, ofItem: StatedAccess | undefined): NamedFile[] =>
  contents.split("\n").flatMap((line) => {
    const [name = "", ...options] = line.split(BEFORE_OPTION).map((part) => part.trim());
    return contentFile(name, options, ofItem) ?? [];
  });
