import type { Statement } from "../library/records/model/draft.ts";
import { dateOf, typeOf } from "./work.ts";

interface Demands {
  fields: string[];
  thesesOnly?: true;
}

/**
 * The formats of OAI-PMH that cannot carry every record, by prefix, with the fields that they make mandatory. A type, an
 * identifier and access rights are mandatory too, but every work has those. Each publication stores the outcome, so a
 * change here needs a migration.
 */
export const DEMANDS: Record<string, Demands> = {
  oai_openaire: { fields: ["title", "creator", "date"] },
  oai_datacite: { fields: ["title", "creator", "date", "publisher"] },
  oai_etdms: { fields: ["title", "creator", "date", "subject"], thesesOnly: true },
};

export const isDemanding = (prefix: string): boolean => Object.hasOwn(DEMANDS, prefix);

function has(statement: Statement, field: string): boolean {
  if (field === "date") return dateOf(statement) !== undefined;
  return field in statement.values || (field === "publisher" && "institution" in statement.values);
}

/** The fields that a format demands and a record lacks. */
export const lackedFor = (prefix: string, statement: Statement): string[] =>
  DEMANDS[prefix]?.fields.filter((field) => !has(statement, field)) ?? [];

/** Whether a format is for works of this kind at all. */
export const isMeantFor = (prefix: string, statement: Statement): boolean =>
  !DEMANDS[prefix]?.thesesOnly || typeOf(statement).type.family === "thesis";

export const canCarry = (prefix: string, statement: Statement): boolean =>
  lackedFor(prefix, statement).length === 0 && isMeantFor(prefix, statement);

/** The demanding formats that carry a record, and those that would if it lacked nothing. */
export function fitOf(statement: Statement): { carriedBy: string[]; unfitFor: string[] } {
  const meant = Object.keys(DEMANDS).filter((prefix) => isMeantFor(prefix, statement));
  const unfitFor = meant.filter((prefix) => lackedFor(prefix, statement).length > 0);
  return { carriedBy: meant.filter((prefix) => !unfitFor.includes(prefix)), unfitFor };
}
