import { uniq } from "es-toolkit";
import { houseForm } from "../../../extraction/values/house-form.ts";
import { kindOfAgent, orcidOf } from "../../../extraction/values/names/agents.ts";
import type { Agent } from "../../../extraction/values/qualifiers.ts";
import { permit } from "../access/permissions.ts";
import { findableTerms } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { checked, optionalText } from "../core/input.ts";
import { termKey } from "../records/store/terms.ts";

const LONGEST_BEGINNING = 200;
/** How far the index is read from each place, and how many of the commonest names are tried, so that the cost does not grow with the library. */
const STRETCH = 500;
/** A family name that does not come last begins among so many words. */
const MOST_TURNS = 4;
/** How many of a name's records are asked whether it is a person's or a body's. */
const SAMPLE = 20;

/** A name that the library has. */
export interface KnownName {
  text: string;
  /** How often it is a creator or a contributor. */
  count: number;
  /** What its records agree on. Affiliations belong to a work, and are left out. */
  agent: Agent | undefined;
}

/** The creators and contributors whose words begin as those that were typed, the commonest first. */
export async function completeName(caller: Caller, typed: string, limit: number): Promise<KnownName[]> {
  permit(caller, "edit records");
  const key = termKey("creator", checked(optionalText("The name", LONGEST_BEGINNING), typed));
  if (key === "") return [];
  const names = await namesLike(caller, key.split(" "), limit);
  if (names.length === 0) return [];
  const texts = names.map(({ text }) => text);
  const ids = await agentIdsOf(caller, texts);
  const kinds = await statedKindsOf(caller, texts);
  return names.map(({ text, count }) => {
    const of = <Said>(rows: Saying<Said>[]): Said[] => rows.filter((row) => row.text === text).map(({ said }) => said);
    return { text, count, agent: agreedAgent(text, of(ids), of(kinds)) };
  });
}

/** Where in the index to look. It has "quill ada", and people type "Quill, A", "Ada Qu" or "Ada van Quill". */
function startsFor(words: string[]): string[] {
  const turned = words.slice(0, MOST_TURNS).map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(" "));
  return uniq([...turned, ...words.slice(-1), words.slice(1).join(" ")]).filter(Boolean);
}

function namesLike(caller: Caller, words: string[], limit: number): Promise<Omit<KnownName, "agent">[]> {
  const starts = startsFor(words);
  // A key has only letters, digits and spaces, so no word is a pattern.
  const openings = words.map((word) => `${word}%`);
  const beginnings = words.map((word) => `% ${word}%`);
  // Visibility comes after the stretches. Inside them, it makes the planner sort the whole index.
  return caller.library.db.$queryRaw`
    SELECT text, sum(count)::int AS count FROM (
      SELECT near.* FROM unnest(ARRAY['creator', 'contributor']) named, unnest(${starts}::text[]) start,
        LATERAL (SELECT * FROM "TermCount" WHERE field = named AND key >= start ORDER BY key LIMIT ${STRETCH}) near
      UNION
      SELECT common.* FROM unnest(ARRAY['creator', 'contributor']) named,
        LATERAL (SELECT * FROM "TermCount" WHERE field = named ORDER BY count DESC LIMIT ${STRETCH}) common
    ) found
    WHERE key LIKE ANY (${openings}::text[]) AND ' ' || key LIKE ALL (${beginnings}::text[]) AND ${findableTerms(caller)}
    GROUP BY text ORDER BY 2 DESC, 1 LIMIT ${limit}`;
}

interface Saying<Said> {
  text: string;
  said: Said;
}

/** Every ORCID iD and ROR id that any record gives these names. */
function agentIdsOf(caller: Caller, texts: string[]): Promise<Saying<string>[]> {
  return caller.library.db.$queryRaw`
    SELECT DISTINCT text, key AS said FROM "TermCount"
    WHERE field = 'agent' AND text = ANY(${texts}::text[]) AND ${findableTerms(caller)}`;
}

function statedKindsOf(caller: Caller, texts: string[]): Promise<Saying<Agent["kind"]>[]> {
  const keys = texts.map((text) => termKey("creator", text));
  return caller.library.db.$queryRaw`
    SELECT DISTINCT wanted.text, value -> 'agent' ->> 'kind' AS said
    FROM unnest(${texts}::text[], ${keys}::text[]) wanted (text, key),
      unnest(ARRAY['creator', 'contributor']) named,
      LATERAL (
        SELECT (SELECT "values" -> named FROM "Record" WHERE id = "recordId") AS names FROM "Term"
        WHERE field = named AND key = wanted.key AND text = wanted.text AND ${findableTerms(caller)} LIMIT ${SAMPLE}
      ) sample,
      jsonb_array_elements(sample.names) value
    WHERE value ->> 'text' = wanted.text AND value -> 'agent' IS NOT NULL`;
}

function agreedAgent(text: string, ids: string[], kinds: Agent["kind"][]): Agent | undefined {
  const [kind, otherKind] = uniq([...kinds, ...ids.map((id): Agent["kind"] => (orcidOf(id) ? "person" : "body"))]);
  if (kind && !otherKind) {
    // Two ids under one name are two bearers, and only the cataloguer knows which is meant.
    return ids.length === 1 ? { kind, [kind === "person" ? "orcid" : "ror"]: ids[0] } : { kind };
  }
  // Without its kind, a body's name that looks like a person's would be inverted when it is saved.
  const isInverted = !text.includes(",") && houseForm("creator", text) !== text;
  return isInverted ? { kind: kindOfAgent({ text }) } : undefined;
}
