import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { EffectFragment } from "@/_lib/generated/graphql";
import { Waiting } from "@/_ui/states";
import { sentenceOf } from "./words";

graphql(`
  fragment Effect on AccessEffect {
    collection
    visitors
    names
    before
    after
  }
`);

/** Who will gain or lose what, shown before a change is saved. */
export function Effects({
  effects,
  error,
}: {
  effects: EffectFragment[] | undefined;
  error: Error | undefined;
}): ReactNode {
  if (!effects) return <Waiting error={error} />;
  return (
    <output className="notice stack">
      <b>When you save</b>
      {effects.length === 0 && <span>Nobody who has an account now gains or loses anything.</span>}
      {effects.map((effect, at) => (
        <span key={at}>{sentenceOf(effect)}</span>
      ))}
    </output>
  );
}
