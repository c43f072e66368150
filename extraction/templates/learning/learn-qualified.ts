import type { Field } from "../../values/model.ts";
import { HOST_SCHEMES } from "../../values/qualifiers.ts";
import type { RoleName } from "../../values/vocabularies/roles.ts";
import type { Rule } from "../model.ts";
import { isReproduced } from "./examples/example.ts";
import { type LabelledMember, type Member, readBy } from "./examples/member.ts";
import type { Knowledge } from "./knowledge.ts";
import { type LearnedField, learnField } from "./learn-field.ts";

type Known = Omit<Knowledge, "likelyPlaces">;

const rolesIn = (field: Field, { values, qualifiers }: LabelledMember): (RoleName | undefined)[] =>
  values[field]!.map((_, at) => qualifiers?.[field]?.[at]?.role);

const holdersOf = (role: RoleName | undefined, lesson: LabelledMember): string[] =>
  lesson.values.contributor!.filter((_, at) => rolesIn("contributor", lesson)[at] === role);

/** A field's rules, with the role or the kind of host that the lessons give its values. */
export function learnQualified(field: Field, lessons: LabelledMember[], others: Member[], known: Known): LearnedField {
  const roles = [...new Set(lessons.flatMap((lesson) => rolesIn(field, lesson)))];
  const apart = field === "contributor" && roles.length > 1 ? ruleForEach(roles, lessons, others, known) : undefined;
  if (apart) return { rules: apart, problems: [] };

  const { rules, problems } = learnField(field, lessons, others, known);
  // One edited volume does not make editors of the authors of a whole series.
  const role = roles.length === 1 && (field !== "creator" || lessons.length > 1) ? roles[0] : undefined;
  const stated = new Set(lessons.flatMap(({ qualifiers }) => qualifiers?.[field]?.[0]?.scheme ?? []));
  const scheme = stated.size === 1 ? HOST_SCHEMES.find((one) => stated.has(one)) : undefined;
  const mixed = `The roles of the ${field}s differ, and no rules tell them apart. The template gives them none.`;
  return {
    rules: rules.map((rule) => ({ ...rule, ...(role && { role }), ...(scheme && { scheme }) })),
    problems: roles.length > 1 && rules.length > 0 ? [...problems, mixed] : problems,
  };
}

/** A rule for each role, if each then reads just the holders of its own in every lesson. */
function ruleForEach(
  roles: (RoleName | undefined)[],
  lessons: LabelledMember[],
  others: Member[],
  known: Known,
): Rule[] | undefined {
  const rules: Rule[] = [];
  for (const role of roles) {
    const narrowed = lessons
      .map((lesson) => ({ ...lesson, values: { contributor: holdersOf(role, lesson) } }))
      .filter(({ values }) => values.contributor.length > 0);
    const [rule] = learnField("contributor", narrowed, others, known).rules;
    if (!rule) return undefined;
    const isRight = (lesson: LabelledMember): boolean =>
      isReproduced("contributor", readBy([rule], lesson).texts, holdersOf(role, lesson));
    if (!lessons.every(isRight)) return undefined;
    rules.push({ ...rule, ...(role && { role }), ...(rules.length > 0 && { when: "always" }) });
  }
  return rules;
}
