import { expect, test } from "vitest";
import { withQualifiersWorded } from "./qualifier-words.ts";

test("a change of qualifiers alone is worded, and what stayed is not", () => {
  const names = ["Quill, Ada", "Acme Hydro"];
  const change = {
    field: "contributor",
    before: names,
    after: names,
    qualifiers: {
      before: [{ role: "editor", agent: { kind: "person" } }, { agent: { kind: "body" } }],
      after: [
        { role: "advisor", agent: { kind: "person", orcid: "0000-0002-1825-0097" } },
        { agent: { kind: "body" } },
      ],
    },
  };
  expect(withQualifiersWorded(change, "before")).toEqual(["Quill, Ada (editor)", "Acme Hydro"]);
  expect(withQualifiersWorded(change, "after")).toEqual([
    "Quill, Ada (advisor, ORCID 0000-0002-1825-0097)",
    "Acme Hydro",
  ]);
});
