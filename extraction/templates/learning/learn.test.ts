import { expect, test } from "vitest";
import { block, layout, page } from "../../layout/testing/pages.ts";
import { extract } from "../../metadata/extract.ts";
import { learn } from "./learn.ts";

const report = (title) =>
  layout([
    page([
      block(title, { top: 200, size: 22 }),
      block("Ada Quill and Tam Brindle", { top: 300, size: 12 }),
      block("A thesis submitted for the degree of Doctor of Philosophy", { top: 450, size: 12 }),
      block("Supervisor: Nora Harris", { top: 650, size: 12 }),
    ]),
  ]);
const readAfter = (...corrections) => {
  const examples = corrections.map((values, at) => ({ name: `${at}`, layout: report(`Tides of Bay ${at}`), values }));
  return extract({ layout: report("Sands of the Lower Estuary"), template: learn({ examples }).xml });
};

test("a field that was cleared stays empty in the rest of the class, until someone fills it", () => {
  expect(readAfter({}).values.contributor).toHaveLength(1);
  expect(readAfter({ contributor: [] }).values.contributor).toBeUndefined();
  expect(readAfter({ contributor: [] }, { contributor: ["Harris, Nora"] }).values.contributor).toHaveLength(1);
});

test("one document without authors does not take them from its class, and two do", () => {
  expect(readAfter({ creator: [] }).values.creator).toHaveLength(2);
  const { values, doubts } = readAfter({ creator: [] }, { creator: [] });
  expect(values.creator).toBeUndefined();
  expect(JSON.stringify(doubts)).not.toContain("creators");
});

test("a rule that the reader made needless does not overrule a date that the reader is sure of", () => {
  const dated = (...lines) =>
    layout([
      page([
        ...lines.map((text) => block(text, { top: 80, size: 9 })),
        block("Tides of the Lower Estuary", { top: 200, size: 22 }),
        block("Ada Quill", { top: 300, size: 12 }),
        block("March 1998", { top: 400, size: 12 }),
      ]),
    ]);
  const { xml } = learn({ examples: [{ name: "one", layout: dated(), values: { date: ["1998-03"] } }] });
  const { values } = extract({ layout: dated("Accessed 4 May 2011"), template: xml });
  expect([xml.includes("<date "), values.date[0].text]).toEqual([true, "1998-03"]);
});

test("each review without a correction makes the class surer", () => {
  const reviewed = (at) => ({ title: [`Tides of Bay ${at}`], creator: ["Quill, Ada", "Brindle, Tam"] });
  const [one, three, eight] = [1, 3, 8].map(
    (count) => readAfter(...Array.from({ length: count }, (_, at) => reviewed(at))).confidences.creator,
  );
  expect([one < three, three < eight]).toEqual([true, true]);
});

test("where a template and a confident reader disagree, the record goes to review with both values", () => {
  const template = '<structdef><title trust="high"><begin>contains("Quill")</begin></title></structdef>';
  const { values, confidence, doubts } = extract({ layout: report("Sands of the Lower Estuary"), template });
  expect([values.title[0].text, confidence <= 0.5]).toEqual(["Sands of the Lower Estuary", true]);
  expect(doubts).toContainEqual({
    code: "disputed",
    field: "title",
    text: "Ada Quill and Tam Brindle",
    other: "Sands of the Lower Estuary",
  });
});

test("a review that finds the reader right takes no value from the rest of the class", () => {
  const cover = report("Sands of the Lower Estuary");
  const { values, confidences } = extract({ layout: cover });
  const checked = Object.keys(values).map((field) => `<checked field="${field}" documents="1" reader="1"/>`);
  const taught = extract({ layout: cover, template: `<structdef>${checked.join("")}</structdef>` });
  expect(Object.keys(values).filter((field) => !(taught.confidences[field] >= confidences[field]))).toEqual([]);
  expect(Object.keys(taught.values)).toEqual(Object.keys(values));
});

test("a side field is taken from the reader only once that has been corrected twice", () => {
  const opening = "Harbours have always silted up, and their masters have always dug them out again at great cost.";
  const paper = layout([page([...report("Sands of the Estuary").pages[0].blocks, block(opening, { top: 720 })])]);
  const abstractAfter = (counts) => {
    const rule = '<abstract trust="high"><begin>startswith("Harbours")</begin></abstract>';
    const template = `<structdef>${rule}<checked field="abstract" ${counts}/></structdef>`;
    const { values, offered } = extract({ layout: paper, template });
    return { published: values.abstract?.[0].text, offered: offered.abstract?.[0].text };
  };
  expect(abstractAfter('documents="3" right="3" reader="3"')).toEqual({ offered: opening });
  expect(abstractAfter('documents="1" right="1"')).toEqual({ offered: opening });
  expect(abstractAfter('documents="2" right="2"')).toEqual({ published: opening });
});
