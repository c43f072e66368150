import { nameClass } from "../../classes/naming.ts";
import { signatureOf } from "../../classes/signature.ts";
import type { Layout } from "../../layout/model.ts";
import { choose } from "../../metadata/choosing/choose.ts";
import { withoutFixed } from "../../metadata/choosing/fixed.ts";
import { frontOf } from "../../metadata/front.ts";
import { type Models, shippedModels } from "../../metadata/models.ts";
import { type Field, FIELDS, isMainField, type Texts } from "../../values/model.ts";
import { printTemplate } from "../language/print.ts";
import type { Template } from "../model.ts";
import { checkOf } from "./checks.ts";
import { NOT_PRINTED } from "./constants.ts";
import type { Example } from "./examples/example.ts";
import { type LabelledMember, memberOf, readBy } from "./examples/member.ts";
import { tellingMembers } from "./examples/telling-members.ts";
import { learnQualified } from "./learn-qualified.ts";
import { fixedLines } from "./whole-class.ts";

export interface LearnRequest {
  examples: Example[];
  /** Uncorrected members of the class. A dozen tell as much as all, and no more are looked at. */
  members?: Layout[];
  /** What a person said is true of every member, printed or not. */
  constants?: Texts;
  name?: string;
}

export interface Learned {
  xml: string;
  /** What could not be learned, each naming its example and field. */
  problems: string[];
}

/** These come first, since the others' rules may refer to them. */
const LANDMARKS: Field[] = ["title", "creator"];

/** Writes the most general template that reproduces the examples. */
export function learn(request: LearnRequest, models: Models = shippedModels()): Learned {
  const { examples, members = [], constants = {} } = request;
  const lessons = examples.map((example) => ({ ...example, ...memberOf(example.layout, models) }));
  const others = tellingMembers(members).map((layout) => memberOf(layout, models));
  const name = request.name ?? nameClass(examples.map(({ layout }) => signatureOf(layout)));
  const fixed = fixedLines(lessons, others);
  // The reader will have the help of these, so its record is taken with it.
  for (const member of [...lessons, ...others])
    member.ranked = new Map(member.ranked).set("title", withoutFixed(member.ranked.get("title") ?? [], fixed));
  const template: Template = { name, requires: [], labels: [], rules: [], lacks: [], fixed, checks: [] };
  const problems: string[] = [];
  for (const field of new Set([...LANDMARKS, ...FIELDS])) {
    const [constant] = constants[field] ?? [];
    if (constant) template.rules.push({ name: field, constant });
    else if (isLacked(field, lessons)) template.lacks.push(field);
    if (constant || template.lacks.includes(field) || NOT_PRINTED.has(field)) continue;

    const teaching = lessons.filter(({ values }) => values[field]?.length);
    const earlier = LANDMARKS.filter((landmark) => template.rules.some((rule) => rule.name === landmark));
    const { rules, problems: own } =
      teaching.length > 0 ? learnQualified(field, teaching, others, { earlier, fixed }) : { rules: [], problems: [] };
    const check = checkOf(field, lessons, (lesson) => readBy(rules, lesson).texts);
    if (check && (check.empty < check.documents || isMainField(field))) template.checks.push(check);
    // A learned rule is a witness with a record, and so never has the full trust that decides a field outright.
    template.rules.push(...rules.map((rule) => ({ ...rule, trust: "high" as const })));
    problems.push(...own);
    for (const member of [...lessons, ...others]) member.found.set(field, new Set(readBy(rules, member).lines));
  }
  return { xml: printTemplate(template), problems };
}

/** Whether people only ever cleared a field. Any one document may be without an author or a number, so those take two. */
function isLacked(field: Field, lessons: LabelledMember[]): boolean {
  if (field === "title" || lessons.some(({ values }) => values[field]?.length)) return false;
  const cleared = lessons.filter(
    ({ values, ranked, layout }) =>
      values[field] && choose(field, ranked.get(field) ?? [], frontOf(layout)).values.length > 0,
  );
  return cleared.length >= (isMainField(field) ? 2 : 1);
}
