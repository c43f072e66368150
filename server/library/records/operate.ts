import type { Operation } from "../../queue/jobs.ts";
import { type Draft, textsOf } from "./draft.ts";
import { checkedField, withTyped } from "./edit.ts";

/** Sets a field to texts that a person gave. */
export function withTexts(draft: Draft, name: string, texts: string[], person: string): Draft {
  return withTyped(draft, checkedField({ name, values: [...new Set(texts)].map((text) => ({ text })) }), person);
}

/** A record after an operation. A field that it leaves as it was does not become verified. */
export function operated(draft: Draft, operation: Operation, person: string): Draft {
  if (operation.kind === "move") return { ...draft, collectionId: operation.collectionId };
  const before = textsOf(draft.values, operation.field);
  const after = textsAfter(before, operation);
  const changed = withTexts(draft, operation.field, after, person);
  return textsOf(changed.values, operation.field).join("\n") === before.join("\n") ? draft : changed;
}

function textsAfter(texts: string[], operation: Exclude<Operation, { kind: "move" }>): string[] {
  switch (operation.kind) {
    case "set":
      return operation.values;
    case "add":
      return [...texts, ...operation.values];
    case "remove":
      return texts.filter((text) => !operation.values.includes(text));
    case "replace":
      return texts.map((text) => text.replaceAll(operation.find, () => operation.with));
    case "unify":
      return texts.map((text) => (operation.values.includes(text) ? operation.with : text));
  }
}
