import { z } from "zod";
import { checked, optionalText, refuse, requiredText } from "../core/input.ts";
import { holding, today } from "./closure.ts";
import { type Closure, MEMBERS } from "./model.ts";

const ACCESS = z.enum(["OPEN", "MEMBERS", "EMBARGOED"], "A file's access is OPEN, MEMBERS or EMBARGOED.");
export type FileAccess = z.output<typeof ACCESS>;

const DAY = z.iso.date("An embargo needs the day on which it ends, written as 2031-06-30.");
const oneLine = (text: string): string => text.replace(/[\p{Cc}\s]+/gu, " ").normalize("NFC");
// Marks that turn the direction of writing can make "exe.pdf" of "fdp.exe".
const TURNING = /[\u202a-\u202e\u2066-\u2069]/g;

/** What a person says of a file. Whatever is left out stays as it is. */
export interface GivenFile {
  /** Empty for none. */
  label?: string;
  access?: string;
  /** The first day on which it is open. Giving it is enough to ask for an embargo. */
  until?: string;
}

export function checkedName(path: string): string {
  return checked(requiredText("The file's name", 255), oneLine(path.replace(/^.*[/\\]/s, "").replace(TURNING, "")));
}

export function checkedLabel(label: string): string | undefined {
  return checked(optionalText("A file's label", 300), oneLine(label)) || undefined;
}

/** Nothing if no access is asked for. */
export function checkedAccess({ access, until }: GivenFile): { closed: Closure | undefined } | undefined {
  if (access === undefined && until === undefined) return undefined;
  const asked = checked(ACCESS, access?.toUpperCase() ?? "EMBARGOED");
  if (asked !== "EMBARGOED") {
    if (until !== undefined) refuse("Only an embargo has a day on which it ends.");
    return { closed: asked === "MEMBERS" ? MEMBERS : undefined };
  }
  const day = checked(DAY, until);
  if (day <= today()) refuse(`An embargo has to end after today, which is ${today()} in UTC, and not on ${day}.`);
  return { closed: { access: "embargoed", since: today(), until: day } };
}

/** An embargo that is made longer or shorter keeps the day on which it began. */
export function withEarlierStart(earlier: Closure | undefined, next: Closure | undefined): Closure | undefined {
  const running = holding(earlier);
  return running?.access === "embargoed" && next?.access === "embargoed" ? { ...next, since: running.since } : next;
}

export const accessOf = (closed: Closure | undefined): FileAccess =>
  closed ? (closed.access === "members" ? "MEMBERS" : "EMBARGOED") : "OPEN";
