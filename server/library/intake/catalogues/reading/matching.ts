import { posix } from "node:path";
import { mapNonEmpty, type NonEmpty } from "../../../../../common/non-empty.ts";
import { groupBy } from "../../../../../extraction/lists.ts";
import { safelyDecoded } from "../../../../../extraction/values/identifiers/addresses.ts";
import type { Catalogue, Match } from "../model.ts";

// A location is only ever compared with the paths of the files that were sent. Nothing is opened under it.

export interface Naming {
  from: Pick<Catalogue, "path" | "format">;
  location: string;
}

export interface FileMatches {
  matchOf(naming: Naming): Match;
  /** The files that some location stands for. */
  named: Set<string>;
  /** Those that one may stand for. */
  doubtful: Set<string>;
}

/** A naming as it is compared. */
interface Wanted {
  /** The same for all that mean the same place. */
  key: string;
  /** Where it would be, if that is inside what was brought with its catalogue. */
  inside?: string;
  parts: string[];
  /** So many of its last parts must agree with a file's. */
  least: number;
  isRemote: boolean;
}

const folded = (path: string): string => path.normalize("NFC").toLowerCase();
const partsOf = (path: string): string[] =>
  folded(path)
    .split("/")
    .filter((part) => !["", ".", ".."].includes(part));

function wantedBy({ from, location }: Naming): Wanted {
  const scheme = /^([a-z][a-z\d+.-]+):\/+/i.exec(location)?.[1]?.toLowerCase();
  const isRemote = scheme !== undefined && scheme !== "file";
  const place = (scheme ? safelyDecoded(location.replace(/[?#].*/s, "")) : location).replaceAll("\\", "/");
  const parts = partsOf(place);
  const folder = posix.dirname(from.path);
  const joined = posix.join(folder, place).normalize("NFC");
  const isAbsolute = scheme !== undefined || /^(?:\/|~\/|[a-z]:)/i.test(place);
  const climbs = place.split("/").includes("..");
  if (from.format === "dspace-archive") {
    const inside = isAbsolute || climbs ? undefined : joined;
    return { key: `${folder}\0${place}`, inside, parts, least: Infinity, isRemote };
  }
  // Many sites have a "fulltext.pdf", so an address needs more than its name.
  if (isAbsolute) return { key: `\0${place}`, parts, least: isRemote ? 2 : 1, isRemote };
  const [top] = from.path.normalize("NFC").split("/");
  const staysIn = !climbs || joined.startsWith(`${top}/`);
  // A reference manager may count from a folder of its own, which can be anywhere in the package.
  return {
    key: joined,
    inside: staysIn ? joined : undefined,
    parts,
    least: climbs ? Infinity : parts.length,
    isRemote,
  };
}

/** The last one, two and more of some parts, each as one text. The longest comes first. */
const endingsOf = (parts: string[], least = 1): string[] =>
  parts.flatMap((_, at) =>
    parts.length - at >= least && parts.length - at <= DEEPEST ? parts.slice(at).join("/") : [],
  );

/** No more of a path's last parts than these are compared. */
const DEEPEST = 8;

/**
 * Finds the files that entries name. One that is not where its entry says is taken only if no other file ends more like
 * that location, or as much, and no other location more like that file.
 */
export function matchFiles(paths: string[], namings: Naming[]): FileMatches {
  const exactly = groupBy(paths, (path) => path.normalize("NFC"));
  const loosely = groupBy(paths, folded);
  const matches = new Map<string, Match>();
  const doubtful = new Set<string>();
  const astray: Wanted[] = [];
  for (const wanted of new Map(namings.map(wantedBy).map((one) => [one.key, one])).values()) {
    const { key, inside } = wanted;
    const found = inside === undefined ? undefined : (exactly.get(inside) ?? loosely.get(folded(inside)));
    if (found) matches.set(key, choice(found));
    else astray.push(wanted);
  }

  function choice(candidates: NonEmpty<string>): Match {
    if (candidates.length === 1) return { path: candidates[0] };
    for (const path of candidates) doubtful.add(path);
    return { absence: "AMBIGUOUS_FILE" };
  }
  const namedSoFar = (): Set<string> =>
    new Set([...matches.values()].flatMap((one) => ("path" in one ? one.path : [])));

  const taken = namedSoFar();
  const endings = (astray.length > 0 ? paths : [])
    .filter((path) => !taken.has(path))
    .flatMap((path) => endingsOf(partsOf(path)).map((ending) => ({ ending, path })));
  const byEnding = groupBy(endings, ({ ending }) => ending);
  const claims: { key: string; path: string; length: number }[] = [];
  const seen = new Set<string>();
  for (const { key, parts, least } of astray) {
    const ending = endingsOf(parts, least).find((one) => byEnding.has(one));
    const candidates = ending && byEnding.get(ending);
    if (!candidates) continue;
    if (candidates.length === 1) claims.push({ key, path: candidates[0].path, length: ending.length });
    else
      matches.set(
        key,
        seen.has(ending) ? { absence: "AMBIGUOUS_FILE" } : choice(mapNonEmpty(candidates, ({ path }) => path)),
      );
    seen.add(ending);
  }
  for (const [path, rivals] of groupBy(claims, (claim) => claim.path)) {
    const longest = rivals.reduce((most, { length }) => Math.max(most, length), 0);
    const best = rivals.filter(({ length }) => length === longest);
    if (best.length > 1) doubtful.add(path);
    for (const { key } of best) matches.set(key, best.length > 1 ? { absence: "AMBIGUOUS_FILE" } : { path });
  }

  return {
    named: namedSoFar(),
    doubtful,
    matchOf(naming) {
      const { key, isRemote } = wantedBy(naming);
      return matches.get(key) ?? { absence: isRemote ? "REMOTE_FILE" : "MISSING_FILE" };
    },
  };
}
