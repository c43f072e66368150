import { didYouMean } from "../../syntax/problem.ts";
import { FIELDS, isField, NAME_FIELDS } from "../../values/model.ts";
import { ADDED_NAME } from "../../values/own-values.ts";
import { HOST_SCHEMES } from "../../values/qualifiers.ts";
import { ROLE_NAMES } from "../../values/vocabularies/roles.ts";
import {
  type Boundary,
  type Condition,
  INCLUSIVE,
  ORDERS,
  TRUSTS,
  type Rule,
  type Step,
  WORD_STYLES,
} from "../model.ts";
import { PAGE_CHOICE } from "../running/pages.ts";
import { checkPattern, parseCondition } from "./parse-condition.ts";
import { type Element, Fault } from "./xml.ts";

/** Runs one check. A `Fault` is noted, and reading goes on, so that a person sees every mistake at once. */
export type Attempt = (check: () => void) => void;

/** What a template may hold besides rules. */
export const STATEMENTS = ["require", "label", "lacks", "fixed", "checked"];
const RULE_ATTRIBUTES = ["min", "max", "page", "order", "lines", "words", "when", "trust"];
const SINGLE_PARTS = ["within", "begin", "end", "keep", "constant"];
const PART_ATTRIBUTES = new Map<string, string[]>([
  ["cell", []],
  ["row", []],
  ["within", []],
  ["begin", ["inclusive"]],
  ["end", ["inclusive"]],
  ["keep", []],
  ["take", ["as"]],
  ["replace", ["with"]],
  ["split", []],
  ["constant", []],
]);

/** Dublin Core's and the paper's words for Recto's fields. They are suggested, not accepted. */
const OTHER_NAMES = new Map([
  ["author", "creator"],
  ["description", "abstract"],
  ["keywords", "subject"],
  ["subtitle", "title"],
  ["year", "date"],
]);

export function checkAttributes(element: Element, known: string[]): void {
  for (const [name, { offset }] of element.attributes) {
    if (known.includes(name) || name.startsWith("xmlns") || name.startsWith("xsi:")) continue;
    throw new Fault(`<${element.name}> has no attribute "${name}".${didYouMean(name, known)}`, offset);
  }
}

export function checkNoText(element: Element): void {
  if (element.text === "") return;
  throw new Fault(`Text cannot stand directly in <${element.name}>. Put it in an element.`, element.offsetOf(0));
}

export function textOf(element: Element): string {
  const [child] = element.children;
  if (child) throw new Fault(`<${element.name}> holds text only. Write "<" as &lt;.`, child.offset);
  if (element.text === "") throw new Fault(`<${element.name}> is empty.`, element.offset);
  return element.text;
}

export const conditionOf = (element: Element): Condition => parseCondition(textOf(element), element.offsetOf);

function choiceOf<Choice extends string>(
  element: Element,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const attribute = element.attributes.get(name);
  const choice = choices.find((one) => one === attribute?.value);
  if (!attribute || choice) return choice;
  const { value, offset } = attribute;
  throw new Fault(`${name} is one of ${choices.join(", ")}; not "${value}".${didYouMean(value, choices)}`, offset);
}

export function matching(element: Element, name: string, form: RegExp, expected: string): string | undefined {
  const attribute = element.attributes.get(name);
  if (!attribute || form.test(attribute.value)) return attribute?.value;
  throw new Fault(`${name} is ${expected}; not "${attribute.value}".`, attribute.offset);
}

/** The attributes that only some rules have. */
function ownAttributesOf({ name }: Element): string[] {
  if (name === "anchor" || name === "field") return ["name"];
  if (name === "source") return ["scheme"];
  return NAME_FIELDS.has(name) ? ["role"] : [];
}

function settingsOf(element: Element): Partial<Rule> {
  const count = (text: string | undefined): number | undefined =>
    text === undefined ? undefined : text === "unbounded" ? Infinity : Number(text);
  const min = count(matching(element, "min", /^\d+$/, "a whole number"));
  const max = count(matching(element, "max", /^([1-9]\d*|unbounded)$/, 'a whole number from 1, or "unbounded"'));
  if ((min ?? 0) > (max ?? 1)) throw new Fault(`min is ${min}, but max is only ${max ?? 1}.`, element.offset);
  return {
    min,
    max,
    page: matching(element, "page", PAGE_CHOICE, "title, title+N, a page number, last or any"),
    order: choiceOf(element, "order", ORDERS),
    lines: choiceOf(element, "lines", ["joined", "separate"]),
    words: choiceOf(element, "words", WORD_STYLES),
    when: choiceOf(element, "when", ["missing", "always"]),
    trust: choiceOf(element, "trust", TRUSTS),
    role: choiceOf(element, "role", ROLE_NAMES),
    scheme: choiceOf(element, "scheme", HOST_SCHEMES),
  };
}

function boundaryOf(element: Element): Boundary {
  return { inclusive: choiceOf(element, "inclusive", INCLUSIVE) ?? "current", condition: conditionOf(element) };
}

function stepOf(element: Element): Step {
  const pattern = textOf(element);
  checkPattern(pattern, element.offsetOf);
  if (element.name === "take") return { kind: "take", pattern, as: element.attributes.get("as")?.value };
  if (element.name === "split") return { kind: "split", pattern };
  return { kind: "replace", pattern, with: element.attributes.get("with")?.value ?? "" };
}

function addPart(rule: Rule, part: Element): void {
  const { name, offset } = part;
  const attributes = PART_ATTRIBUTES.get(name);
  if (!attributes) throw new Fault(`A rule has no part <${name}>.${didYouMean(name, PART_ATTRIBUTES.keys())}`, offset);
  if (SINGLE_PARTS.includes(name) && name in rule) throw new Fault(`A rule has only one <${name}>.`, offset);
  checkAttributes(part, attributes);
  if (name === "begin" || name === "end") rule[name] = boundaryOf(part);
  else if (name === "within" || name === "keep") rule[name] = conditionOf(part);
  else if (name === "constant") rule.constant = textOf(part);
  else if (name === "cell") rule.cells = [...(rule.cells ?? []), textOf(part)];
  else if (name === "row") rule.rows = [...(rule.rows ?? []), textOf(part)];
  else rule.steps = [...(rule.steps ?? []), stepOf(part)];
}

function checkName({ name, offset, attributes }: Element): void {
  if (name === "anchor") {
    if (/^\p{L}[\p{L}\d_-]*$/u.test(attributes.get("name")?.value ?? "")) return;
    throw new Fault('An anchor needs a name of one word, as in <anchor name="heading">.', offset);
  }
  if (name === "field") {
    if (ADDED_NAME.test(attributes.get("name")?.value ?? "")) return;
    throw new Fault('A <field> needs a name that begins with a capital, as in <field name="ProjectCode">.', offset);
  }
  if (isField(name)) return;
  const other = OTHER_NAMES.get(name.toLowerCase());
  const hint = other ? ` Did you mean "${other}"?` : didYouMean(name, [...FIELDS, "anchor", ...STATEMENTS]);
  throw new Fault(`There is no field <${name}>.${hint || ` The fields are ${FIELDS.join(", ")}.`}`, offset);
}

function checkParts({ name, children, offset }: Element): void {
  if (children.length === 0) throw new Fault(`<${name}> does not say what to take. Give it a <begin>.`, offset);
  const constant = children.find((child) => child.name === "constant");
  if (constant && children.length > 1) throw new Fault("A <constant> stands alone in its rule.", constant.offset);
  const row = children.find((child) => child.name === "row");
  if (row && children.some((child) => child.name === "cell"))
    throw new Fault("A rule reads either a <cell> or a <row>.", row.offset);
}

export function ruleOf(element: Element, attempt: Attempt): Rule {
  const anchor = element.name === "anchor";
  const name = anchor || element.name === "field" ? (element.attributes.get("name")?.value ?? "") : element.name;
  const rule: Rule = anchor ? { name, anchor } : { name };
  attempt(() => checkName(element));
  attempt(() => checkAttributes(element, [...ownAttributesOf(element), ...RULE_ATTRIBUTES]));
  attempt(() => Object.assign(rule, settingsOf(element)));
  attempt(() => {
    checkNoText(element);
    checkParts(element);
  });
  for (const part of element.children) attempt(() => addPart(rule, part));
  return rule;
}
