import { choose } from "../../metadata/choosing/choose.ts";
import { frontOf } from "../../metadata/front.ts";
import type { Field } from "../../values/model.ts";
import { textsOf } from "../../values/text.ts";
import type { Check } from "../model.ts";
import { isReproduced } from "./examples/example.ts";
import type { LabelledMember } from "./examples/member.ts";

/** Whether the reader has a lesson's field right by itself, as a value or as an offer. */
export function isReaderRight(field: Field, { ranked, layout, values: given }: LabelledMember): boolean {
  const { values, offered } = choose(field, ranked.get(field) ?? [], frontOf(layout));
  const wanted = given[field] ?? [];
  const guess = values.length > 0 || wanted.length === 0 ? values : offered;
  return isReproduced(field, textsOf(guess), wanted);
}

/** How a template and the reader do on a field of the lessons that state it. `read` gives the template's values. */
export function checkOf(
  field: Field,
  lessons: LabelledMember[],
  read: (lesson: LabelledMember) => string[],
): Check | undefined {
  const stating = lessons.flatMap((lesson) => {
    const wanted = lesson.values[field];
    return wanted ? { lesson, wanted } : [];
  });
  if (stating.length === 0) return undefined;
  const verdicts = stating.flatMap(({ lesson, wanted }) => {
    const texts = read(lesson);
    return texts.length > 0 ? isReproduced(field, texts, wanted) : [];
  });
  const right = verdicts.filter(Boolean).length;
  return {
    field,
    documents: stating.length,
    right,
    wrong: verdicts.length - right,
    reader: stating.filter(({ lesson }) => isReaderRight(field, lesson)).length,
    empty: stating.filter(({ wanted }) => wanted.length === 0).length,
  };
}
