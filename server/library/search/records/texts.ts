import { builtInField } from "../../../../extraction/values/fields.ts";
import { allTexts, type RecordValues } from "../../records/model/draft.ts";
import { isWordless } from "../query/fields.ts";
import { abbreviationsOf } from "../query/identifiers.ts";
import type { Scope } from "../query/tree.ts";
import { wordsOf } from "../query/words.ts";
import type { FileNames } from "./file-names.ts";

/** A value or a file's name. A phrase stands within one. */
export interface ScopedText {
  scope: Scope;
  field?: string;
  text: string;
}

const SCOPES: Partial<Record<string, Scope>> = {
  title: "title",
  creator: "names",
  subject: "names",
  identifier: "names",
  abstract: "abstract",
};

/** Otherwise "report" would find every report, and "it" all that is in Italian. */
const CODED = ["type", "language"];

function scopeOf(field: string, internal: readonly string[]): Scope | undefined {
  if (internal.includes(field)) return "closed";
  const definition = builtInField(field);
  if (isWordless(definition ?? { name: field, type: "text", origin: "undefined" })) return undefined;
  if (!definition) return "added";
  return CODED.includes(field) ? undefined : (SCOPES[field] ?? "other");
}

/** What a record says of its people and bodies beside their names. */
function agentTexts(values: RecordValues, internal: readonly string[]): string[] {
  return Object.entries(values)
    .flatMap(([field, all = []]) => (internal.includes(field) ? [] : all))
    .flatMap(({ agent }) => (agent ? [agent.orcid, agent.ror, ...(agent.affiliations ?? [])] : []))
    .filter((text) => text !== undefined);
}

/** All that the words of a query are looked for in, but for the full text. */
export function scopedTexts(values: RecordValues, fileNames: FileNames, internal: readonly string[]): ScopedText[] {
  const texts = allTexts(values);
  const inScope = (scope: Scope, all: string[]): ScopedText[] => all.map((text) => ({ scope, text }));
  const abbreviations = (texts.identifier ?? []).flatMap((text) =>
    abbreviationsOf(wordsOf(text)).map((words) => words.join(" ")),
  );
  return [
    ...Object.entries(texts).flatMap(([field, all]) => {
      const scope = scopeOf(field, internal);
      return scope ? all.map((text) => ({ scope, field, text })) : [];
    }),
    ...inScope("names", abbreviations),
    ...inScope("other", agentTexts(values, internal)),
    ...inScope("files", fileNames.open),
    ...inScope("closed", fileNames.closed),
  ];
}
