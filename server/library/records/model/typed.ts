import { isRespelling, type TextKind } from "../../../../common/respelling.ts";
import { isSameValue } from "../../../../extraction/templates/learning/examples/example.ts";
import { builtInField } from "../../../../extraction/values/fields.ts";
import { houseForm } from "../../../../extraction/values/house-form.ts";
import { inScheme } from "../../../../extraction/values/identifiers/schemes.ts";
import { NAME_FIELDS } from "../../../../extraction/values/model.ts";
import { parsePerson } from "../../../../extraction/values/names/names.ts";
import {
  IDENTIFIER_SCHEMES,
  type Qualifiers,
  qualifiersOf,
  requalified,
} from "../../../../extraction/values/qualifiers.ts";
import { tidy } from "../../../../extraction/values/text.ts";
import { LICENCES } from "../../../../extraction/values/vocabularies/licences.ts";
import { mayBeOne } from "../../agents/spellings.ts";
import { refuse } from "../../core/input.ts";
import type { OwnField } from "../../fields/own-fields.ts";
import { asDefined } from "../../fields/values.ts";
import { type Draft, fieldOf, type RecordValue, withField } from "./draft.ts";
import { type GivenField, type GivenValue, linkedId, qualifiersGiven } from "./given.ts";

export const certain = (value: RecordValue): RecordValue => ({ ...value, confidence: 1, doubts: [] });

/** Sets a field to what a person gave. */
export function withTyped(draft: Draft, field: GivenField, person: string, own: readonly OwnField[] = []): Draft {
  const values = typedValues(field, fieldOf(draft, field.name).values, person, own);
  return withField(draft, field.name, { values, verified: true });
}

/** A value that the person left as it was keeps its origin and its qualifiers. */
export function typedValues(
  field: GivenField,
  current: RecordValue[],
  person: string,
  own: readonly OwnField[],
): RecordValue[] {
  const heldTexts = current.map(({ text }) => text);
  const { name, values } = asDefined(field, own, heldTexts);
  const replaced = current.filter((old) => !values.some(({ text }) => text === old.text));
  return values.map((given, at): RecordValue => {
    const { text: printed, page, box } = given;
    const held = (text: string): RecordValue | undefined => heldAs(text, at, values, current);
    const same = held(printed);
    const had = given.complete ? {} : (same ?? respelt(name, printed, replaced) ?? {});
    const qualifiers = qualifiersGiven(name, given, had);
    const isKept = !box && same !== undefined && !isTakenAnew(same, qualifiers);
    const text = isKept ? printed : typedForm(name, given, qualifiers);
    const rule = box ? "pointed at on the page" : "typed";
    const fresh: RecordValue = { text, printed, origin: { rule, person, page, box }, confidence: 1, doubts: [] };
    return certain(requalified((!box && held(text)) || fresh, qualifiers));
  });
}

/** A new scheme or a new kind of name has a house form of its own. */
function isTakenAnew(held: RecordValue, { scheme, agent }: Qualifiers): boolean {
  return (scheme !== undefined && scheme !== held.scheme) || (agent !== undefined && agent.kind !== held.agent?.kind);
}

/** The value that a text at some place stands for. One name may stand twice, as an author and as an editor. */
function heldAs(text: string, at: number, given: GivenValue[], current: RecordValue[]): RecordValue | undefined {
  const twins = current.filter((value) => value.text === text);
  if (twins.length < 2) return twins[0];
  const places = given.flatMap((value, place) => (value.text === text ? place : []));
  if (places.length === twins.length && places.includes(at)) return twins[places.indexOf(at)];
  return current[at]?.text === text ? current[at] : twins[0];
}

/** The one value of which a text is only another spelling. It hands on its qualifiers, and so is taken off the list. */
function respelt(field: string, text: string, replaced: RecordValue[]): Qualifiers | undefined {
  const [alike, rival] = replaced.filter(
    (old) => isSameValue(field, old.text, text) || isRespelling(old.text, text, kindOf(field)),
  );
  if (!alike || rival) return undefined;
  replaced.splice(replaced.indexOf(alike), 1);
  return handedOn(alike, text);
}

function kindOf(field: string): TextKind {
  if (NAME_FIELDS.has(field)) return "name";
  return builtInField(field)?.type === "identifier" ? "identifier" : "text";
}

/** The qualifiers of a value that gets another text. An id or an affiliation follows only a spelling of the same name. */
export function handedOn(value: RecordValue, text: string): Qualifiers {
  const { agent, ...others } = qualifiersOf(value);
  if (!agent) return others;
  const name = (agent.kind === "person" && parsePerson(text)?.text) || text;
  return { ...others, agent: mayBeOne(value.text, name) ? agent : { kind: agent.kind } };
}

/**
 * Words taken from the page get house form like any others. Of typed text, only a date, a choice, an identifier of a
 * given scheme and a person's name without a comma do: the rest is how the person wants it.
 */
export function typedForm(field: string, { text, box }: GivenValue, { agent, scheme }: Qualifiers = {}): string {
  const type = builtInField(field)?.type;
  const stated = type === "identifier" && IDENTIFIER_SCHEMES.find((one) => one === scheme);
  if (stated)
    return (
      inScheme(tidy(text), stated) ??
      refuse(`"${text}" is no ${stated.toUpperCase()}: its form or its check digit is wrong.`)
    );
  if (type === "date")
    return houseForm(field, text) ?? refuse(`"${text}" is not a date. Write it like 1996, 1996-03 or 14 March 1996.`);
  if (type === "record") return linkedId(text);
  if (type === "choice") return houseForm(field, text) ?? refuseLicence(text);
  const isBareName = NAME_FIELDS.has(field) && !text.includes(",");
  if (NAME_FIELDS.has(field) && agent)
    return (agent.kind === "person" && isBareName && parsePerson(text)?.text) || tidy(text);
  return (box || isBareName ? houseForm(field, text) : undefined) ?? (type === "prose" ? text : tidy(text));
}

/** A type or a language that is in no list is kept as it was typed, since records have always taken those. */
function refuseLicence(text: string): never {
  const codes = LICENCES.filter(({ isSuperseded }) => !isSuperseded).map(({ code }) => code);
  return refuse(`"${text}" is not in the list of licences: ${codes.join(", ")}. Other terms belong in the rights.`);
}
