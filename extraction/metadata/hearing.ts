import type { Template } from "../templates/model.ts";
import { type Application, applyTemplate } from "../templates/running/apply.ts";
import { type Field, FIELDS, MAIN_FIELDS } from "../values/model.ts";
import { withoutFixed } from "./choosing/fixed.ts";
import type { Ranked } from "./choosing/rank.ts";
import type { Hearing } from "./choosing/taught-evidence.ts";
import type { Front } from "./front.ts";
import { fromTemplate, type TemplateCandidate } from "./witnesses/templates.ts";

/** A document's templates: its own class's, with what that read, and those of classes that look much like it. */
export interface Templates {
  own?: { template: Template; application: Application };
  near: Template[];
}

/** What the reader and the templates say of each field. */
export function hearAll(front: Front, untaught: Map<Field, Ranked[]>, { own, near }: Templates): Hearing[] {
  const taught = [
    ...(own ? fromTemplate(own.application, "class", front) : []),
    ...near.flatMap((template) => fromNearClass(template, front)),
  ];
  const { rules = [], checks = [], lacks = [], fixed = [] } = own?.template ?? {};
  return FIELDS.map((field) => {
    if (lacks.includes(field)) return { field, ranked: [], taught: [], hasRule: false, elsewhere: [] };
    const ranked = untaught.get(field) ?? [];
    return {
      field,
      ranked: field === "title" ? withoutFixed(ranked, fixed) : ranked,
      taught: taught.filter((one) => one.field === field),
      check: checks.find((check) => check.field === field),
      hasRule: rules.some(({ name }) => name === field),
      elsewhere: MAIN_FIELDS.filter((other) => other !== field).flatMap((other) => untaught.get(other)?.[0] ?? []),
    };
  });
}

/** A neighbour's constants, such as its publisher, are true of its own class only. */
function fromNearClass(template: Template, front: Front): TemplateCandidate[] {
  const { matches, ...application } = applyTemplate(template, front.layout);
  return fromTemplate({ ...application, matches: matches.filter((match) => !match.constant) }, "near class", front);
}
