import { isOntologyField } from "../../values/model.ts";
import type { Argument, Boundary, Check, Condition, Rule, Step, Template } from "../model.ts";

const BINDING = { or: 1, and: 2, not: 3, test: 4, reference: 4 };

function printArgument(argument: Argument): string {
  if (typeof argument === "number") return String(argument);
  return typeof argument === "string" ? `"${argument.replaceAll('"', '""')}"` : printCondition(argument);
}

export function printCondition(condition: Condition): string {
  const inner = (part: Condition): string =>
    BINDING[part.kind] < BINDING[condition.kind] ? `(${printCondition(part)})` : printCondition(part);
  switch (condition.kind) {
    case "reference":
      return condition.name;
    case "test":
      return condition.args.length > 0
        ? `${condition.name}(${condition.args.map(printArgument).join(", ")})`
        : condition.name;
    case "not":
      return `!${inner(condition.operand)}`;
    default:
      return condition.operands.map(inner).join(` ${condition.kind} `);
  }
}

// Control characters, which PDFs do contain, cannot be written in XML at all.
const escapeText = (text: string): string =>
  text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll("]]>", "]]&gt;");

function openingTag(name: string, attributes: Record<string, string | number | undefined>): string {
  const printed = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escapeText(String(value)).replaceAll('"', "&quot;")}"`);
  return `<${name}${printed.join("")}>`;
}

function element(name: string, content: string | Condition | undefined, attributes = {}): string[] {
  if (content === undefined) return [];
  const text = typeof content === "string" ? content : printCondition(content);
  return [`${openingTag(name, attributes)}${escapeText(text)}</${name}>`];
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const printBoundary = (name: string, boundary: Boundary | undefined): string[] =>
  element(name, boundary?.condition, { inclusive: boundary?.inclusive });

const printStep = ({ kind, pattern, ...attributes }: Step): string[] => element(kind, pattern, attributes);

function printRule(rule: Rule): string[] {
  const { min, max, page, order, lines, words, when, trust, role, scheme } = rule;
  const tag = rule.anchor ? "anchor" : isOntologyField(rule.name) ? "field" : rule.name;
  const name = rule.anchor || tag === "field" ? rule.name : undefined;
  const most = max === Infinity ? "unbounded" : max;
  return [
    openingTag(tag, { name, role, scheme, min, max: most, page, order, lines, words, when, trust }),
    ...indent([
      ...(rule.cells ?? []).flatMap((label) => element("cell", label)),
      ...(rule.rows ?? []).flatMap((label) => element("row", label)),
      ...element("within", rule.within),
      ...printBoundary("begin", rule.begin),
      ...printBoundary("end", rule.end),
      ...element("keep", rule.keep),
      ...(rule.steps ?? []).flatMap(printStep),
      ...element("constant", rule.constant),
    ]),
    `</${tag}>`,
  ];
}

/** Counts of 0 go without saying. */
function printCheck({ field, ...counts }: Check): string {
  const stated = Object.entries(counts).filter(([, count]) => count > 0);
  return openingTag("checked", { field, ...Object.fromEntries(stated) }).replace(/>$/, "/>");
}

/** XML that `parseTemplate` reads back as the same template. */
export function printTemplate(template: Template): string {
  const body = [
    ...template.requires.flatMap((condition) => element("require", condition)),
    ...template.labels.flatMap((label) => element("label", label)),
    ...template.rules.flatMap(printRule),
    ...template.lacks.flatMap((field) => element("lacks", field)),
    ...template.fixed.flatMap((text) => element("fixed", text)),
    ...template.checks.map(printCheck),
  ];
  const root = openingTag("structdef", { name: template.name });
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...indent(body), "</structdef>", ""].join("\n");
}
