import { InputError } from "../../input-error.ts";
import { readPage } from "../../listings/page.ts";
import { readListing } from "../../listings/read-listing.ts";
import { unarchived } from "../../listings/web-archive.ts";
import { capitalise, fold } from "../../values/text.ts";
import type { ValueType } from "../model.ts";
import type { LearnedOntology, OntologyLesson } from "./model.ts";

const CONSTANTS: Partial<Record<ValueType, string>> = {
  link: '{ link "."; }',
  money: "{ recogniser money; }",
  text: "{ recogniser prose; } 0.2, { recogniser heading; }",
};

/** Writes an ontology that reads the records of which a lesson gives some. */
export async function learnOntology({ name, pages, dublinCore }: OntologyLesson): Promise<LearnedOntology> {
  const saved = await Promise.all(pages.map(({ page }) => unarchived(page)));
  const values = pages.flatMap(({ records }, page) =>
    records.flatMap((example, record) =>
      Object.entries(example).flatMap(([field, all]) => all.map(({ text }) => ({ page, record, field, text }))),
    ),
  );
  if (values.length === 0) throw new InputError("BAD_EXAMPLES", "The examples have no values.");
  const fields = [...new Set(values.map(({ field }) => field))].map((given) => {
    const { text } = values.find(({ field }) => field === given)!;
    const type: ValueType = /^\S*[/.][a-z]\S*$/.test(text) ? "link" : /\d\.\d\d$/.test(text) ? "money" : "text";
    return { given, name: given.split(/\W+/).map(capitalise).join(""), type };
  });
  const title = fields.find(({ given }) => given === dublinCore?.title) ?? fields[0]!;
  const source = [
    "Record [-> object];",
    ...fields.map((field) => `Record [0:1:1] has ${field.name} [1:*];`),
    ...fields.map((field) => `${field.name} matches type ${field.type}; constant ${CONSTANTS[field.type]}; end;`),
    `dublin-core title "{${title.name}}"; end;\n`,
  ].join("\n");
  const texts = saved.map((page) => fold(readPage(page).text));
  return {
    source,
    fields,
    counts: saved.map((page) => readListing({ page, ontologies: [{ name, source }], chosen: true }).records.length),
    unplaced: values
      .filter(({ field }) => fields.some(({ given, type }) => given === field && type !== "link"))
      .filter(({ page, text }) => !texts[page]!.includes(fold(text)))
      .map((value) => ({ ...value, code: "not-on-page" })),
  };
}
