import type { Qualifiers } from "../../../../extraction/values/qualifiers.ts";
import { languageOf } from "../../../../extraction/values/vocabularies/languages.ts";
import type { FieldChange } from "../model/field-change.ts";

function wordsFor({ language, role, scheme, agent, funder }: Qualifiers = {}): string[] {
  return [
    language && `in ${languageOf(language)?.label ?? language}`,
    role,
    scheme,
    agent?.kind,
    agent?.orcid && `ORCID ${agent.orcid}`,
    agent?.ror && `ROR ${agent.ror}`,
    ...(agent?.affiliations ?? []),
    funder && `from ${funder}`,
  ].filter((word) => word !== undefined);
}

/** The values on one side of a change, each with the qualifiers that it does not have on the other. */
export function withQualifiersWorded(change: FieldChange, side: "before" | "after"): string[] {
  const other = side === "before" ? "after" : "before";
  return change[side].map((text, at) => {
    const counterpart = change[other][at] === text ? at : change[other].indexOf(text);
    const shared = wordsFor(change.qualifiers?.[other][counterpart]);
    const words = wordsFor(change.qualifiers?.[side][at]).filter((word) => !shared.includes(word));
    return words.length > 0 ? `${text} (${words.join(", ")})` : text;
  });
}
