import { isSameValue } from "../../../../extraction/templates/learning/examples/example.ts";
import { fold } from "../../../../extraction/values/text.ts";
import type { Amendment, RecordValue } from "./draft.ts";

/** The first of each text in each role. A person's value takes the place of one that was only read. */
export function distinct(values: RecordValue[]): RecordValue[] {
  const byText = new Map<string, RecordValue>();
  for (const value of values) {
    const key = JSON.stringify([value.text, value.role]);
    if (!byText.has(key) || value.origin.person) byText.set(key, value);
  }
  return [...byText.values()];
}

/** A field's amendments after one more. It may be of a value that an earlier one gave. */
export function withAmendment(earlier: Amendment[], next: Amendment): Amendment[] {
  const updated = earlier.flatMap((one): Amendment[] => {
    if (!one.value || one.value.text !== next.read) return [one];
    return one.read ? [{ ...next, read: one.read }] : [];
  });
  return [...updated, next];
}

/** A new reading of a field, with what people did to single values of it done again. `held` is what it has now. */
export function amended(
  field: string,
  reading: RecordValue[],
  amendments: Amendment[],
  held: RecordValue[],
): RecordValue[] {
  const namesOf = ({ read, value }: Amendment): string[] => [read, value?.text].filter((text) => text !== undefined);
  const isAlike = (one: string, other: string): boolean => fold(one) === fold(other) || isSameValue(field, one, other);
  const unmet = amendments.filter((one) => !reading.some(({ text }) => namesOf(one).includes(text)));

  function amendmentOf({ text }: RecordValue): Amendment | undefined {
    const exact = amendments.find(({ read }) => read === text) ?? amendments.find(({ value }) => value?.text === text);
    // A value may be spelt a little otherwise this time. One that the person saw and left is another value.
    if (exact || held.some((value) => value.text === text)) return exact;
    const at = unmet.findIndex((one) => namesOf(one).some((name) => isAlike(text, name)));
    return at < 0 ? undefined : unmet.splice(at, 1)[0];
  }

  const values = distinct(
    reading.flatMap((value) => {
      const amendment = amendmentOf(value);
      return amendment ? (amendment.value ?? []) : value;
    }),
  );
  const placeOf = ({ text }: RecordValue): number => {
    const at = held.findIndex((value) => value.text === text);
    return at < 0 ? held.length : at;
  };
  const given = distinct(amendments.flatMap(({ value }) => value ?? []));
  for (const value of given.toSorted((a, b) => placeOf(a) - placeOf(b)))
    if (!values.some(({ text }) => text === value.text)) values.splice(placeOf(value), 0, value);
  return values;
}
