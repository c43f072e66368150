import { anyOf } from "../words/lists.ts";
import type { Layout } from "../layout/model.ts";
import { linesOf } from "../layout/text.ts";
import { foldWords } from "../values/text.ts";
import { joinLines } from "../words/english.ts";

/** A line that is a stamp and nothing else. In a sentence or a title, these are just words. */
const STAMP = new RegExp(
  `^(?:(?:top|strictly|company|commercial(?:ly)?|nato|eu|highly|streng|tres) )?${anyOf("stamp")}(?: (?:noforn|draft|information|document))?$`,
);

/** Sentences that limit who may have the document. */
const STATEMENT = new RegExp(
  [
    String.raw`distribution statement:? [B-FX]\b`,
    String.raw`distribution (?:is )?(?:authori[sz]ed|limited|restricted) to\b`,
    "further dissemination only as directed",
    String.raw`not (?:approved |cleared )?for (?:public )?(?:release|distribution|circulation)\b`,
    "do not (?:distribute|circulate)",
    "export (?:of which )?is restricted by|subject to (?:special )?export controls?",
    "contains (?:proprietary|confidential|classified) information",
    "under embargo until",
  ].join("|"),
  "i",
);

/** The restriction stamp or limited distribution statement, as printed. */
export function restrictionIn(layout: Layout): string | undefined {
  for (const page of layout.pages) {
    const stamp = [...linesOf(page), ...page.stamps].find(
      ({ text }) => text.length < 60 && !/^\p{Ll}|\p{Ll}[.,]$/u.test(text) && STAMP.test(foldWords(text)),
    );
    if (stamp) return stamp.text;
    for (const block of page.blocks) {
      const text = joinLines(block.lines.map((line) => line.text));
      const start = text.search(STATEMENT);
      if (start >= 0) return text.slice(start, start + 200).replace(/(?<=\p{L}{3}\.) .*/u, "");
    }
  }
  return undefined;
}
