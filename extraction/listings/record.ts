import type { Ontology } from "../ontologies/model.ts";
import { SINGLE_FIELDS, statedValue, type Value, type Values } from "../values/model.ts";
import { fold } from "../values/text.ts";
import type { Assigned } from "./assign.ts";
import { type Draft, type Part, type Setting, vectorOf } from "./draft.ts";
import type { ListingRecord } from "./model.ts";
import { textOf } from "./page.ts";
import { detailLink } from "./repairs/off-page.ts";
import { contains, groupBy } from "./spans.ts";
import { houseName } from "./typed-values.ts";

/** A match of this weight is as sure as one gets. */
const SURE = 0.9;
const LONGEST_STAND_IN_TITLE = 120;

/** Puts a record's parts and values into the form in which it is stored. */
export function recordOf(draft: Draft, assigned: Assigned[], setting: Setting): ListingRecord {
  const { evidence, measure } = setting;
  const { ontology, page } = evidence;
  const own = { ...draft.span, evidence };
  const parts: Part[] = [...draft.factored.map(({ start, end }) => ({ start, end, evidence })), own, ...draft.offPage];
  const texts = parts.map((part) => textOf(part.evidence.page, part));
  const valueOf = (match: Assigned): Value => {
    const at = parts.findIndex((part) => part.evidence === match.evidence && contains(part, match));
    const start = texts
      .slice(0, at)
      .reduce((sum, text) => sum + text.length + 1, match.start - (parts[at]?.start ?? 0));
    const confidence = Math.min(1, Math.round((match.weight / SURE) ** 0.25 * 100) / 100);
    return {
      text: match.field.type === "name" ? houseName(match.value) : match.value,
      printed: textOf(match.evidence.page, match),
      origin: { rule: match.rule, ...(at >= 0 && { span: { start, end: start + match.end - match.start } }) },
      confidence,
      doubts: confidence < SURE ? ["It matches only loosely."] : [],
    };
  };
  const byField = groupBy(assigned, ({ field }) => field.name);
  const fields: Values = Object.fromEntries(
    ontology.fields.flatMap(({ name }) => (byField.has(name) ? [[name, byField.get(name)!.map(valueOf)]] : [])),
  );
  const textsOf = (name: string): string[] => fields[name]?.map(({ text }) => text) ?? [];

  const lacking = ontology.required.filter((names) => !names.some((name) => fields[name]));
  const loose = ontology.fields.filter(({ name, average }) => average >= 0.9 && fields[name]?.[0]?.doubts.length);
  const doubts = [
    ...lacking.map((names) => `It has no ${names.join(" or ")}.`),
    ...loose.map(({ name }) => `The ${name} matches only loosely.`),
  ];
  const grouped = groupBy(
    ontology.fields.filter(({ group, name }) => group && fields[name]),
    ({ group }) => group!,
  );
  const found = measure.of(vectorOf(draft, setting));
  return {
    text: texts.join("\n"),
    ownText: textOf(page, own),
    extraction: {
      values: { ...dublinCoreOf(ontology, fields, textOf(page, own)), ...fields },
      alternatives: {},
      confidence: Math.round(0.97 * 0.6 ** lacking.length * 0.85 ** loose.length * 1000) / 1000,
      doubts,
    },
    groups: Object.fromEntries(
      [...grouped].map(([group, members]) => [
        group,
        Object.fromEntries(members.map(({ name }) => [name, textsOf(name)])),
      ]),
    ),
    spans: [own, ...parts.filter((part) => part !== own)].map(
      ({
        start,
        end,
        evidence: {
          page: { url },
        },
      }) => ({ url, start, end }),
    ),
    repairs: draft.repairs,
    measure: Math.round(found * 1000) / 1000,
    link: detailLink(page, draft.span),
    keys: ontology.keys
      .filter((names) => names.every((name) => fields[name]))
      .map((names) => names.map((name) => `${name}=${fold(textsOf(name).join())}`).join(" ")),
  };
}

/** The first form whose fields all have values. A form of one field alone gives a value for each of that field's. */
function dublinCoreOf({ dublinCore }: Ontology, fields: Values, text: string): Values {
  const values: Values = {
    title: [statedValue(text.replace(/\s+/g, " ").slice(0, LONGEST_STAND_IN_TITLE).trim(), "the record's first words")],
  };
  for (const { element, forms } of dublinCore) {
    const namesIn = (form: string): string[] => form.match(/(?<=\{)[^}]*/g) ?? [];
    const form = forms.find((candidate) => namesIn(candidate).every((name) => fields[name]));
    if (form === undefined) continue;
    const [only] = namesIn(form);
    const filled = form.replace(/\{(.*?)\}/g, (_, name: string) => fields[name]![0]!.text);
    const all = form === `{${only}}` ? fields[only!]! : [statedValue(filled, `the ontology's form "${form}"`)];
    values[element] = SINGLE_FIELDS.has(element) ? all.slice(0, 1) : all;
  }
  return values;
}
