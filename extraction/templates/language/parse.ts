import { LRUCache } from "lru-cache";
import { didYouMean, type Problem, problemAt, ProblemsError } from "../../syntax/problem.ts";
import { cleanText } from "../../syntax/text-file.ts";
import { isField } from "../../values/model.ts";
import type { Rule, Template } from "../model.ts";
import { type Attempt, checkAttributes, checkNoText, ruleOf, STATEMENTS } from "./parse-rule.ts";
import { addStatement } from "./parse-statement.ts";
import { faultsOf } from "./validate.ts";
import { type Element, Fault, readXml } from "./xml.ts";

/** A template is a page or two. Anything this long is the wrong file. */
const MAX_CHARACTERS = 100_000;
const MAX_PROBLEMS = 20;

function templateOf(root: Element, source: string, attempt: Attempt): { template: Template; faults: Fault[] } {
  if (root.name !== "structdef") {
    throw new Fault(
      `A template is a <structdef>, not a <${root.name}>.${didYouMean(root.name, ["structdef"])}`,
      root.offset,
    );
  }
  attempt(() => checkAttributes(root, ["name"]));
  attempt(() => checkNoText(root));
  const name = root.attributes.get("name")?.value;
  const template: Template = { name, requires: [], labels: [], rules: [], lacks: [], fixed: [], checks: [] };
  const offsets = new Map<Rule, number>();
  for (const child of root.children) {
    if (STATEMENTS.includes(child.name)) attempt(() => addStatement(template, child, root));
    else {
      const rule = { ...ruleOf(child, attempt), line: problemAt(source, child.offset, "").line };
      template.rules.push(rule);
      offsets.set(rule, child.offset);
    }
  }
  return { template, faults: faultsOf(template, (rule) => offsets.get(rule) ?? 0) };
}

/** Reads and checks a template. Throws a `ProblemsError` that lists its mistakes; `file` names it there. */
export function parseTemplate(xml: string, file?: string): Template {
  const source = cleanText(xml);
  const faults: Fault[] = [];
  const attempt: Attempt = (check) => {
    try {
      check();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      faults.push(error);
    }
  };
  let template: Template | undefined;
  attempt(() => {
    if (source.length > MAX_CHARACTERS) throw new Fault(`A template has at most ${MAX_CHARACTERS} characters.`, 0);
    const read = templateOf(readXml(source), source, attempt);
    template = read.template;
    faults.push(...read.faults);
  });
  if (template && faults.length === 0) return template;
  const first = faults.sort((a, b) => a.offset - b.offset).slice(0, MAX_PROBLEMS);
  const problems = first.map(({ offset, message }) => problemAt(source, offset, message));
  throw new ProblemsError("BAD_TEMPLATE", source, problems, file);
}

const parsed = new LRUCache<string, Template>({ max: 500, memoMethod: (xml) => parseTemplate(xml) });

/** As `parseTemplate`, for a template that is used on many documents. */
export const loadTemplate = (xml: string): Template => parsed.memo(xml);

export interface TemplateCheck {
  xml: string;
  /** The library's fields that are not built in. Without a library, a `<field>` may have any name. */
  addedFields?: string[];
}

function unknownFields({ rules }: Template, addedFields: string[]): Problem[] {
  return rules
    .filter(({ name, anchor }) => !anchor && !isField(name) && !addedFields.includes(name))
    .map(({ name, line = 1 }) => ({
      message: `The library has no field "${name}".${didYouMean(name, addedFields) || " Define it first."}`,
      line,
      column: 1,
    }));
}

export function checkTemplate({ xml, addedFields }: TemplateCheck): Problem[] {
  try {
    const template = loadTemplate(xml);
    return addedFields ? unknownFields(template, addedFields) : [];
  } catch (error) {
    if (error instanceof ProblemsError) return error.problems;
    throw error;
  }
}
