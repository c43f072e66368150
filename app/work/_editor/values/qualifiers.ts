import type { Definition, Fields } from "@/_lib/definitions";
import { linesOf } from "@/_lib/fields";
import type { ValueInput } from "@/_lib/generated/graphql";
import { capitalised } from "../../../_lib/words";

/** What a value may have beside its text. */
export type Qualifiers = Pick<ValueInput, "language" | "role" | "scheme" | "agent" | "funder">;

const SCHEMES: Partial<Record<string, string>> = { handle: "Handle", report: "Report number", arxiv: "arXiv" };
const SPELT_OUT = ["other", "journal", "meeting", "book"];

export function schemeLabel(scheme: string): string {
  return SCHEMES[scheme] ?? (SPELT_OUT.includes(scheme) ? capitalised(scheme) : scheme.toUpperCase());
}

/** As they are saved. An id that was typed for the other kind of name is kept until then, in case the kind was a slip. */
export function qualifierInputs({ language, role, scheme, agent, funder }: Qualifiers): Omit<ValueInput, "text"> {
  return {
    language: language || undefined,
    role: role || undefined,
    scheme: scheme || undefined,
    funder: funder || undefined,
    agent: agent
      ? {
          kind: agent.kind,
          orcid: (agent.kind === "PERSON" && agent.orcid?.trim()) || undefined,
          ror: (agent.kind === "BODY" && agent.ror?.trim()) || undefined,
          affiliations: linesOf(agent.affiliations?.join("\n") ?? ""),
        }
      : undefined,
  };
}

/** Such as "person, advisor, ORCID 0000-0002-1825-0097". Empty if nothing has been said. */
export function qualifiersInWords(fields: Fields, field: Definition, qualifiers: Qualifiers): string {
  const { language, role, scheme, agent, funder } = qualifierInputs(qualifiers);
  return [
    field.type === "NAME" && agent?.kind.toLowerCase(),
    role,
    agent?.orcid && `ORCID ${agent.orcid}`,
    agent?.ror && `ROR ${agent.ror}`,
    ...(agent?.affiliations ?? []),
    language && `in ${fields.shown("language", language)}`,
    scheme && schemeLabel(scheme),
    funder && `from ${funder}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
