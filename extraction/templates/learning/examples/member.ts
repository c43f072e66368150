import type { Layout, Line } from "../../../layout/model.ts";
import type { Ranked } from "../../../metadata/choosing/rank.ts";
import { frontOf } from "../../../metadata/front.ts";
import type { Models } from "../../../metadata/models.ts";
import { rankAll } from "../../../metadata/untaught.ts";
import { memoised } from "../../../remembered.ts";
import type { Field } from "../../../values/model.ts";
import type { Rule } from "../../model.ts";
import { applyRule } from "../../running/apply-rule.ts";
import { pagesFor } from "../../running/pages.ts";
import { houseFormsOf } from "../../running/texts.ts";
import type { Example } from "./example.ts";

/** A document of the class while a template is learned. */
export interface Member {
  layout: Layout;
  /** What the rules learned so far find in it. */
  found: Map<string, Set<Line>>;
  /** What the reader makes of it without a template. */
  ranked: Map<Field, Ranked[]>;
}

/** A member with some of its right values. */
export type LabelledMember = Member & Example;

export const memberOf = (layout: Layout, models: Models): Member => ({
  layout,
  found: new Map(),
  ranked: rankAll(frontOf(layout), models),
});

/** Many rules read the same text. The key is a list in JSON: a field, and then its texts. */
const inHouseForm = memoised((key): string[] => {
  const [field, ...texts] = JSON.parse(key) as [string, ...string[]];
  return houseFormsOf(texts.map((text) => ({ field, text })))[field] ?? [];
});

/** Values in house form, and their lines. */
interface ReadValues {
  texts: string[];
  lines: Line[];
}

/** What the rules of one field read in a member. Once one has found something, only those that say `always` run. */
export function readBy(rules: Rule[], member: Member): ReadValues {
  let read: ReadValues = { texts: [], lines: [] };
  for (const rule of rules) {
    if (read.lines.length === 0) read = readByOne(rule, member);
    else if (rule.when === "always") {
      const { texts, lines } = readByOne(rule, member);
      read = { texts: [...new Set([...read.texts, ...texts])], lines: [...read.lines, ...lines] };
    }
  }
  return read;
}

function readByOne(rule: Rule, { layout, found }: Member): ReadValues {
  for (const page of pagesFor(rule.page ?? "title", layout)) {
    const { runs, lines } = applyRule(rule, { page, found, labels: [] });
    if (runs.length === 0) continue;
    return { texts: inHouseForm(JSON.stringify([rule.name, ...runs.flat().map(({ text }) => text)])), lines };
  }
  return { texts: [], lines: [] };
}
