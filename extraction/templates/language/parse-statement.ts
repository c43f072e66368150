import { didYouMean } from "../../syntax/problem.ts";
import { type Field, FIELDS, isField } from "../../values/model.ts";
import type { Check, Template } from "../model.ts";
import { checkAttributes, checkNoText, conditionOf, matching, textOf } from "./parse-rule.ts";
import { type Element, Fault } from "./xml.ts";

const COUNTS = ["documents", "right", "wrong", "reader", "empty"];

/** Adds what a template says besides its rules. */
export function addStatement(template: Template, element: Element, root: Element): void {
  checkAttributes(element, element.name === "checked" ? ["field", ...COUNTS] : []);
  if (element.name === "require") template.requires.push(conditionOf(element));
  else if (element.name === "label") template.labels.push(textOf(element));
  else if (element.name === "fixed") template.fixed.push(textOf(element));
  else if (element.name === "lacks") template.lacks.push(lackedField(element, root));
  else template.checks.push(checkOf(element, template));
}

function fieldNamed(name: string, offset: number): Field {
  if (isField(name)) return name;
  throw new Fault(`There is no field "${name}".${didYouMean(name, FIELDS)}`, offset);
}

function lackedField(element: Element, root: Element): Field {
  const field = fieldNamed(textOf(element), element.offsetOf(0));
  if (root.children.some((child) => child.name === field))
    throw new Fault(`The template has a rule for <${field}>, so it cannot lack it too.`, element.offsetOf(0));
  return field;
}

function checkOf(element: Element, { checks }: Template): Check {
  checkNoText(element);
  const named = element.attributes.get("field");
  if (!named) throw new Fault('<checked> needs a field, as in field="title".', element.offset);
  const field = fieldNamed(named.value, named.offset);
  if (checks.some((check) => check.field === field))
    throw new Fault(`A template has only one <checked> for ${field}.`, element.offset);
  const [documents = 0, right = 0, wrong = 0, reader = 0, empty = 0] = COUNTS.map((name) =>
    Number(matching(element, name, /^\d{1,6}$/, "a whole number") ?? 0),
  );
  if (documents === 0) throw new Fault('<checked> needs a count, as in documents="3".', element.offset);
  if (Math.max(right + wrong, reader, empty) > documents)
    throw new Fault(`<checked> counts more than its ${documents} documents.`, element.offset);
  return { field, documents, right, wrong, reader, empty };
}
