import { expect, test } from "vitest";
import { statedValue } from "../../../../extraction/values/model.ts";
import { allTexts } from "../../records/model/draft.ts";
import { localNameOf, mapped, mappingOf } from "./mapping.ts";

const shelf = { name: "Shelf", label: "Shelf mark", type: "number", repeatable: false };

test("a leftover is kept unless it is mapped, and so is what its field cannot take", () => {
  const leftovers = {
    provenance: ["ada@example.org"],
    made: ["14 March 1996", "1997", "unknown"],
    by: ["Ada Quill"],
    press: ["Another Press"],
    remark: ["Water damage"],
    junk: ["x"],
    "Shelf mark": ["12", "13"],
    constructor: ["y"],
  };
  const mapping = { made: "date", by: "creator", press: "publisher", remark: "note", junk: "omit" };
  const { values, kept } = mapped({ values: { publisher: [statedValue("Made-up Press", "")] }, leftovers }, mapping, [
    shelf,
  ]);
  expect(allTexts(values)).toEqual({
    creator: ["Quill, Ada"],
    date: ["1996-03-14"],
    note: ["remark: Water damage"],
    publisher: ["Made-up Press"],
    Shelf: ["12"],
  });
  expect(kept).toEqual({
    provenance: ["ada@example.org"],
    made: ["1997", "unknown"],
    press: ["Another Press"],
    "Shelf mark": ["13"],
    constructor: ["y"],
  });
});

test("a choice names a field that there is, or one to be made", () => {
  const choices = [
    { name: "a", to: "Subject" },
    { name: "b", to: "shelf" },
    { name: "dc.description.provenance", local: true },
  ];
  expect(Object.values(mappingOf(choices, [shelf]))).toEqual(["subject", "Shelf", "DescriptionProvenance"]);
  expect(() => mappingOf([{ name: "a", to: "subjekt" }], [])).toThrow('There is no field "subjekt" for "a".');
  expect(["852", "pu.date.classyear", "Call Number"].map(localNameOf)).toEqual([
    "Field852",
    "PuDateClassyear",
    "CallNumber",
  ]);
});
