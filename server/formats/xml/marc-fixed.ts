import { isSerial, mediumOf } from "../media.ts";
import type { Work } from "../work.ts";

// The parts of a MARC 21 record in which each position has its own meaning. A "|" says that no attempt was made to code it.

export const isOnline = ({ access }: Work): boolean => access.right !== "metadata only";

/** An article is a "monographic component part" too: a serial one would be a column that recurs. */
function levelOf({ type, host }: Work): "s" | "a" | "m" {
  if (isSerial(type)) return "s";
  return host || type.family === "article" || type.family === "chapter" ? "a" : "m";
}

/** A new record in Unicode, at an abbreviated level, without ISBD's punctuation. Its lengths are for a converter to fill. */
export const leaderOf = (work: Work): string => `00000n${mediumOf(work.type).leader}${levelOf(work)} a22000003c 4500`;

/** The nature of a text's contents, by its type or else its family. */
const CONTENTS: Partial<Record<string, string>> = {
  thesis: "m",
  report: "t",
  patent: "j",
  bibliography: "b",
  review: "o",
  "book review": "o",
};

/** Positions 18 to 34, whose meaning depends on the kind of material. */
function materialOf(work: Work): string {
  const { type } = work;
  const { leader } = mediumOf(type);
  const form = isOnline(work) ? "o" : "|";
  if ("egk".includes(leader)) return `${"|".repeat(11)}${form}${"|".repeat(5)}`;
  if (leader !== "a" || isSerial(type)) return `${"|".repeat(5)}${form}${"|".repeat(11)}`;
  const contents = (CONTENTS[type.code] ?? CONTENTS[type.family])?.padEnd(4) ?? "||||";
  const isConference = type.family === "paper" || type.code === "conference proceedings";
  return `|||||${form}${contents}|${isConference ? "1" : "0"}|| ||`;
}

/** Field 008. */
export function fixedDataOf(work: Work): string {
  const entered = work.entered.toISOString().slice(2, 10).replaceAll("-", "");
  const year = work.date?.slice(0, 4);
  // Nothing says whether a serial still appears.
  const dates = isSerial(work.type) ? `u${year ?? "uuuu"}uuuu` : year ? `s${year}    ` : "nuuuuuuuu";
  const unknownPlace = "xx ";
  return `${entered}${dates}${unknownPlace}${materialOf(work)}${work.languages[0]?.bibliographic ?? "und"} d`;
}
