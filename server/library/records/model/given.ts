import { uniq } from "es-toolkit";
import { isImpossibleDate } from "../../../../extraction/values/dates/impossible-dates.ts";
import { BUILT_IN, builtInField } from "../../../../extraction/values/fields.ts";
import {
  LONGEST_QUALIFIER,
  LONGEST_VALUE,
  MOST_AFFILIATIONS,
  MOST_VALUES,
} from "../../../../extraction/values/limits.ts";
import { type Region, SINGLE_FIELDS } from "../../../../extraction/values/model.ts";
import { orcidOf, rorOf } from "../../../../extraction/values/names/agents.ts";
import {
  type Agent,
  HOST_SCHEMES,
  IDENTIFIER_SCHEMES,
  QUALIFIERS,
  type Qualifiers,
} from "../../../../extraction/values/qualifiers.ts";
import { tidy } from "../../../../extraction/values/text.ts";
import { languageTag } from "../../../../extraction/values/vocabularies/languages.ts";
import { ROLE_NAMES } from "../../../../extraction/values/vocabularies/roles.ts";
import { checked, optionalText, refuse } from "../../core/input.ts";

const ONTOLOGY_FIELD = /^\p{Lu}[\p{L}\p{N}_.-]{0,99}$/u;

/** A qualifier that is left out stays as it was, and one that is empty is taken away. */
export interface GivenValue {
  text: string;
  /** Where on the document the person pointed, if they did. */
  page?: number;
  box?: Region;
  language?: string;
  role?: string;
  scheme?: string;
  agent?: Agent;
  funder?: string;
  /** It has these qualifiers and no others. */
  complete?: boolean;
}

export interface GivenField {
  name: string;
  /** None clears the field. */
  values: GivenValue[];
}

/** A field as a person gave it, without its empty values. It is refused if no record could have it. */
export function checkedField({ name, values }: GivenField): GivenField {
  if (!builtInField(name) && !ONTOLOGY_FIELD.test(name))
    refuse(`There is no field "${name}". The fields are ${BUILT_IN.map((field) => field.name).join(", ")}.`);
  const given = values
    .map((value) => ({ ...value, text: checked(optionalText(`A value of ${name}`, LONGEST_VALUE), value.text) }))
    .filter(({ text }) => text !== "");
  const most = SINGLE_FIELDS.has(name) ? 1 : MOST_VALUES;
  if (given.length > most) refuse(`The field ${name} takes at most ${most === 1 ? "one value" : `${most} values`}.`);
  if (name === "date" && given[0] && isImpossibleDate(given[0].text))
    refuse(
      `"${given[0].text}" is not a date: no calendar has that day or month. Write it like 1996, 1996-03 or 14 March 1996.`,
    );
  return { name, values: given };
}

const shortText = (what: string, text: string): string => tidy(checked(optionalText(what, LONGEST_QUALIFIER), text));

function oneOf<Name extends string>(what: string, names: readonly Name[], text: string): Name {
  return (
    names.find((name) => name === text.trim().toLowerCase()) ??
    refuse(`There is no ${what} "${text}". Use one of ${names.join(", ")}.`)
  );
}

/** The qualifiers of a value that had some, once a person has given others. */
export function qualifiersGiven(field: string, given: GivenValue, had: Qualifiers): Qualifiers {
  const misplaced = QUALIFIERS.find((name) => given[name] && !builtInField(field)?.qualifiers.includes(name));
  if (misplaced) refuse(`A value of ${field} cannot have ${misplaced === "agent" ? "an" : "a"} ${misplaced}.`);
  const next = <Kept>(text: string | undefined, kept: Kept, read: (text: string) => Kept): Kept | undefined => {
    if (text === undefined) return kept;
    return text.trim() === "" ? undefined : read(text.trim());
  };
  const schemes = field === "identifier" ? IDENTIFIER_SCHEMES : HOST_SCHEMES;
  return {
    language: next(
      given.language,
      had.language,
      (text) => languageTag(text) ?? refuse(`"${text}" is no language of ISO 639. Write it like fr or French.`),
    ),
    role: next(given.role, had.role, (text) => oneOf("role", ROLE_NAMES, text)),
    scheme: next(given.scheme, had.scheme, (text) => oneOf<NonNullable<Qualifiers["scheme"]>>("scheme", schemes, text)),
    agent: given.agent ? checkedAgent(given.agent, given.text) : had.agent,
    funder: next(given.funder, had.funder, (text) => shortText("A grant's funder", text)),
  };
}

function checkedAgent({ kind, affiliations = [], ...ids }: Agent, name: string): Agent {
  const orcid = ids.orcid?.trim();
  const ror = ids.ror?.trim();
  if (orcid && kind === "body") refuse(`"${name}" is a body, and only a person has an ORCID iD.`);
  if (ror && kind === "person") refuse(`"${name}" is a person, and only a body has a ROR id.`);
  if (affiliations.length > MOST_AFFILIATIONS) refuse(`A name has at most ${MOST_AFFILIATIONS} affiliations.`);
  const mistyped = "Its form or its check digit is wrong.";
  return {
    kind,
    orcid:
      orcid && (orcidOf(orcid) ?? refuse(`"${orcid}" is not an ORCID iD, such as 0000-0002-1825-0097. ${mistyped}`)),
    ror: ror && (rorOf(ror) ?? refuse(`"${ror}" is not a ROR id, such as 05dxps055. ${mistyped}`)),
    affiliations: uniq(affiliations.map((text) => shortText("An affiliation", text)).filter(Boolean)),
  };
}

/** The id in what a person gave for a link: the id itself, or the address of the record's page. */
export function linkedId(text: string): string {
  const id = /(?:^|\/records\/)([0-7][\dA-HJKMNP-TV-Z]{25})(?:[/?#]\S*)?$/i.exec(text.trim())?.[1];
  if (!id) refuse(`"${text}" is no record of this library. Give a record's id or its address.`);
  return id.toUpperCase();
}
