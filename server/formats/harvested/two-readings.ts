// An item's values in a richer format, completed from its Dublin Core. Each value's rule says which of the two gave it.

import { isRectoPage } from "../../../extraction/catalogues/fields/linked.ts";
import type { CatalogueEntry } from "../../../extraction/catalogues/model.ts";
import { RICH_FORMATS, type RichFormat } from "../../../extraction/exchange/oai-page.ts";
import {
  type Extraction,
  NAME_FIELDS,
  statedValue,
  type Value,
  type Values,
} from "../../../extraction/values/model.ts";
import { fold, foldWords } from "../../../extraction/values/text.ts";

/** That of `readDublinCore`. */
const PLAIN_RULE = "harvested";
/** Dublin Core has few elements, so what it puts in these may be in some other field of the richer reading. */
const CATCH_ALLS = new Set([
  "alternative",
  "abstract",
  "otherAbstract",
  "note",
  "relation",
  "rights",
  "source",
  "coverage",
]);
const NAMING = ["creator", "contributor", "funder", "institution", "department", "affiliation"];

function mapped(values: Values, change: (values: Value[], field: string) => Value[]): Values {
  const changed = Object.entries(values).map(([field, own = []]) => [field, change(own, field)] as const);
  return Object.fromEntries(changed.filter(([, own]) => own.length > 0));
}

export function valuesOfEntry({ values, addresses }: CatalogueEntry, format: RichFormat): Values {
  const rule = `${PLAIN_RULE} as ${RICH_FORMATS[format].label}`;
  // Another Recto's page is no identifier of the work, but it is the way back to where the record came from.
  const pages = addresses.filter(isRectoPage).map((page) => statedValue(page, rule));
  const whole = { ...values, identifier: [...(values.identifier ?? []), ...pages] };
  return mapped(whole, (own) => own.map((value) => ({ ...value, origin: { rule } })));
}

export const richPartOf = ({ values }: Extraction): Values =>
  mapped(values, (own) => own.filter(({ origin }) => origin.rule !== PLAIN_RULE));

export const plainPartOf = ({ values }: Extraction): Values =>
  mapped(values, (own) => own.filter(({ origin }) => origin.rule === PLAIN_RULE));

/** The fields of `plain` that `rich` lacks, without the values that it has elsewhere. */
function gapsIn(rich: Values, plain: Values): Values {
  const texts = (fields: string[]): string[] =>
    fields.flatMap((field) => rich[field] ?? []).flatMap(({ text, agent }) => [text, ...(agent?.affiliations ?? [])]);
  // A name may be turned round, or have its dates or its role after it.
  function isNamed(text: string): boolean {
    const words = new Set(foldWords(text).split(" "));
    return texts(NAMING).some((name) =>
      foldWords(name)
        .split(" ")
        .every((word) => words.has(word)),
    );
  }
  return mapped(plain, (own, field) => {
    if (rich[field]) return [];
    if (NAME_FIELDS.has(field)) return own.filter(({ text }) => !isNamed(text));
    if (!CATCH_ALLS.has(field)) return own;
    const said = fold(texts(Object.keys(rich)).join(" "));
    return own.filter(({ text }) => !said.includes(fold(text)));
  });
}

export function completed(rich: Values, plain: Values): Extraction {
  return { values: { ...gapsIn(rich, plain), ...rich }, alternatives: {}, confidence: 1, doubts: [] };
}
