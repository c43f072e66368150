import { houseForm } from "../../../../extraction/values/house-form.ts";
import { isQualified } from "../../../../extraction/values/qualifiers.ts";
import { type Draft, extractionOf, textsOf } from "./draft.ts";
import type { GivenField } from "./given.ts";
import { bestFirst, type Ranked } from "./resolve.ts";

/** A person who takes an offer or a runner-up by its text takes what was read of it too, unless they say otherwise. */
export function withReadQualifiers({ name, values }: GivenField, draft: Draft, sources: readonly Ranked[]): GivenField {
  const read = bestFirst(sources)
    .map(extractionOf)
    .flatMap((one) => [one.values, one.offered, one.alternatives].flatMap((some) => some?.[name] ?? []))
    .filter(isQualified);
  if (read.length === 0) return { name, values };
  const held = new Set(textsOf(draft.values, name));
  const completed = values.map((given) => {
    // Words that were pointed at are as they are printed.
    const text = (given.box && houseForm(name, given.text)) || given.text;
    const same = held.has(text) ? undefined : read.find((value) => value.text === text);
    if (!same) return given;
    const { role = same.role, scheme = same.scheme, agent = same.agent } = given;
    return { ...given, role, scheme, agent };
  });
  return { name, values: completed };
}
