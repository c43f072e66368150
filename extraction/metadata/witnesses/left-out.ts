import type { Line } from "../../layout/model.ts";
import type { Field } from "../../values/model.ts";
import type { Front } from "../front.ts";
import { isAligned, pitch, runsOn, type PageLine, sizeRatio } from "../prepared-page.ts";
import type { Role } from "../roles.ts";

/** What a further line of a field may look like. */
const ROLES_OF: Partial<Record<Field, Role[]>> = {
  title: ["text", "prose", "names"],
  creator: ["names", "text"],
};
/** Lines of one passage are no further apart than this, in type sizes, unless the wording runs on. */
const CLOSE = 1.55;
const DOUBLE_SPACED = 2.7;

/** Whether a rule seems to have taken only a part of a value: it leaves out a neighbouring line that is set alike. */
export function leavesOutALine(field: Field, lines: readonly Line[], { pages }: Front): boolean {
  if (field === "abstract") return /[\p{L},-]$/u.test(lines.at(-1)?.text ?? "");
  const roles = ROLES_OF[field];
  if (!roles) return false;
  // A prepared page has copies of the layout's lines, which share their boxes.
  const boxes = new Set(lines.map(({ box }) => box));
  const taken = pages.flatMap((page) => page.lines.filter(({ box }) => boxes.has(box)));
  const belongsWith = (upper: PageLine | undefined, lower: PageLine | undefined): boolean => {
    if (!upper || !lower || (boxes.has(upper.box) && boxes.has(lower.box))) return false;
    const isAlike = sizeRatio(upper, lower) > 0.9 && upper.bold === lower.bold && upper.italic === lower.italic;
    const reach = field === "title" && runsOn(upper, lower) ? DOUBLE_SPACED : CLOSE;
    const other = boxes.has(upper.box) ? lower : upper;
    // Affiliations come after names, so one that seems to stand before them all is likelier a name with its town or its employer.
    const mayBelong =
      roles.includes(other.role) ||
      (field === "creator" && other === taken[0]?.above && ["place", "organisation"].includes(other.role));
    return isAlike && isAligned(upper, lower) && pitch(upper, lower) < reach && mayBelong;
  };
  return taken.some((line) => belongsWith(line.above, line) || belongsWith(line, line.below));
}
