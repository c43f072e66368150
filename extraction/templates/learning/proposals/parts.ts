import { compilePattern, escapePattern } from "../../../syntax/pattern.ts";
import { houseForm } from "../../../values/house-form.ts";
import { COUNT_FIELDS, NAME_FIELDS } from "../../../values/model.ts";
import { type Step, WORD_STYLES } from "../../model.ts";
import { commonStart } from "./common-start.ts";
import { countSteps } from "./counts.ts";
import { numberSteps } from "./numbers.ts";
import { type ValuePart, type PrintedValues, stretchesOf } from "./stretches.ts";

const cut = (pattern: string): Step => ({ kind: "replace", pattern, with: "" });
const split = (pattern: string): Step => ({ kind: "split", pattern });

/** What may stand before a value in its line, whatever its words: a code in brackets, a number, or a label. */
const LEADS = [String.raw`\A[(\[][^)\]]*[)\]]\W*`, String.raw`\A\S*\d\S*\s+`, String.raw`\A[^:\n]*:\s*`];
/** And after it: an aside, a number, or a last clause. */
const TRAILS = [String.raw`\s*[(\[][^(\[]*\z`, String.raw`\s+\S*\d\S*\z`, String.raw`,[^,]*\z`];

/** After each name come a comma and a town or a job: to the end of its line, or to the semicolon before the next name. */
const TO_LINE_END: ValuePart = { steps: [split(";"), cut(",.*$")] };
const TO_SEMICOLON: ValuePart = { ...TO_LINE_END, lines: "joined" };
/** Other ways of sharing a line with them. */
const NAMES_AMONG_OTHER_WORDS: ValuePart[] = [
  { steps: [cut(String.raw`\s[–—|/-]\s.*$`)] },
  { steps: [cut(";.*$")] },
  { steps: [cut(String.raw`\s(?:of|at)\s.*$`)] },
  { steps: [cut("^[^:,]*[:,]")] },
];

/** Fields that may stand in the middle of a citation or of a formula. */
const IN_A_PHRASE = new Set(["source", "series", "degree", "department", "institution"]);

/** Ways of getting from a run's lines to the value, the simplest first. */
export function partsOf(field: string, printed: PrintedValues[]): ValuePart[] {
  const firstLines = printed.map(({ lines }) => lines[0]?.text ?? "");
  if (field === "date") {
    const isYear = printed.every(({ values }) => houseForm(field, values[0] ?? "")?.length === 4);
    return [{}, ...(isYear ? [{ steps: [{ kind: "take" as const, pattern: String.raw`\b(?:1[89]|20)\d\d\b` }] }] : [])];
  }
  if (field === "identifier" || COUNT_FIELDS.has(field)) {
    const numbers = printed.map(({ values, lines }) => ({ given: values[0] ?? "", line: lines[0]?.text ?? "" }));
    const ways = field === "identifier" ? numberSteps(numbers) : countSteps(field, numbers);
    return [...ways.map((steps) => ({ steps })), {}];
  }
  // A label that runs into its value: "Abstract: We show".
  const label = /^\p{L}[\p{L} ]{0,30}?\s*[:.—–]+|^by\b/iu.exec(commonStart(firstLines))?.[0];
  const labelled = label ? [{ steps: [cut(String.raw`\A${escapePattern(label)}\s*`)] }] : [];
  const isMixed = (style: "bold" | "italic"): boolean =>
    printed.some(({ lines }) => lines.some(({ words }) => new Set(words.map((word) => word[style])).size > 1));
  const styles = WORD_STYLES.filter((style) => isMixed(style === "bold" || style === "light" ? "bold" : "italic"));
  const shows = (pattern: string): boolean =>
    printed.some(({ lines }) => compilePattern(pattern).test(lines.map(({ text }) => text).join("\n")));
  const afterComma = shows(";") ? [TO_SEMICOLON, TO_LINE_END] : [TO_LINE_END];
  const cuts = [...LEADS, ...TRAILS].filter(shows).map((pattern) => ({ steps: [cut(pattern)] }));
  return [
    ...labelled,
    {},
    ...styles.map((words) => ({ words })),
    ...(NAME_FIELDS.has(field) ? [...afterComma, ...NAMES_AMONG_OTHER_WORDS] : cuts),
    ...(IN_A_PHRASE.has(field) ? stretchesOf(printed) : []),
  ];
}
