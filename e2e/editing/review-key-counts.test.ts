import { beforeAll, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { madeUpValue, restartAsOlder } from "../testing/made-up/older-reader.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

/** A click on the page's first line. */
const POINT = "point";
/** No key. The names that the library has come onto the screen, and must not get in the way. */
const LIST = "list";
const [APPROVE, ALL] = ["ControlOrMeta+Enter", "ControlOrMeta+A"];
const tabs = (count) => Array(count).fill("Tab");
const letters = (text) => text.split("");
const otherThan = (text) => expect.not.stringContaining(text);

// The people are made up.
const READ = {
  title: ["Tides"],
  creator: ["Quill, Ada", "Marsh, Ivo"],
  date: ["1990"],
  type: ["thesis"],
  subject: ["Moss"],
  language: ["en"],
};

/** What a reviewer does, how many keys and clicks that takes, and what is then stored beside `READ`. */
type Review = [string, number, string[], object];

const OF_DOCUMENTS: Review[] = [
  ["take another date", 4, [...tabs(2), "Alt+1", APPROVE], { date: ["1991"] }],
  ["point at the title", 2, [POINT, APPROVE], { title: [otherThan("Tides")] }],
];
const OF_ANY_RECORD: Review[] = [
  ["approve it as it is", 1, [APPROVE], {}],
  ["type the date", 8, [...tabs(2), ALL, ...letters("1992"), APPROVE], { date: ["1992"] }],
  [
    "add a creator whose name begins as a known one does",
    13,
    ["Tab", "ControlOrMeta+End", "Enter", ...letters("Quill, A."), LIST, APPROVE],
    { creator: [...READ.creator, "Quill, A."] },
  ],
  [
    "correct two creators, one below the other",
    9,
    ["Tab", "ControlOrMeta+Home", "End", "Backspace", LIST, "ArrowDown", "End", "Backspace", "y", APPROVE],
    { creator: ["Quill, Ad", "Marsh, Ivy"] },
  ],
  ["add a subject", 13, [...tabs(7), "End", "Enter", ...letters("Ice"), APPROVE], { subject: ["Moss", "Ice"] }],
  ["change the type", 10, [...tabs(6), ...letters("rep"), APPROVE], { type: ["report"] }],
  ["change the language", 11, [...tabs(8), ...letters("fr"), APPROVE], { language: ["fr"] }],
  [
    "fill a field that is not shown",
    9,
    ["Alt+F", ...letters("ri"), "Enter", ...letters("Free"), APPROVE],
    { rights: ["Free"] },
  ],
];

needing(["chromium"], "the keys that a review takes", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  let documented;

  async function pointAtFirstLine(recordId) {
    const { document } = await server.ask(`{ record(id: "${recordId}") { document { id } } }`);
    const [{ box }] = await server.ask(`{ words(documentId: "${document.id}", page: 1) { box { x y width height } } }`);
    const sheet = tab.page.locator(".sheet");
    const { width, height } = (await sheet.boundingBox())!;
    await sheet.click({ position: { x: (box.x + box.width / 2) * width, y: (box.y + box.height / 2) * height } });
  }
  /** Gives the number of keys and clicks, and the record's values after them. */
  async function review(id, keys) {
    await tab.page.goto(`/work/records/${id}`);
    await tab.page.locator("[name=title]:focus").waitFor();
    for (const key of keys) {
      if (key === LIST) await tab.page.getByRole("listbox").waitFor();
      else await (key === POINT ? pointAtFirstLine(id) : tab.page.keyboard.press(key));
    }
    await tab.page.locator(".badge", { hasText: "Approved" }).waitFor();
    const { fields } = await server.ask(`{ record(id: "${id}") { fields { name values { text } } } }`);
    const filled = fields.filter(({ values }) => values.length > 0);
    const stored = filled.map(({ name, values }) => [name, values.map(({ text }) => text)]);
    return [keys.filter((key) => key !== LIST).length, Object.fromEntries(stored)];
  }

  beforeAll(async () => {
    await server.collection("works");
    // They are in no class, so approving one does not have the other read again.
    const files = await filesOf([...reports(1, { style: "thesis" }), ...reports(1, { style: "memo" })]);
    documented = Object.values(await server.import("works", files)).map(({ recordId }) => recordId);
    const values = Object.entries(READ).map(([name, texts]) => [name, texts.map((text) => madeUpValue(text))]);
    await restartAsOlder(server, () => ({
      values: Object.fromEntries(values),
      alternatives: { date: [madeUpValue("1991")] },
      confidence: 0.4,
      doubts: [],
    }));
  }, 400_000);

  test.each(OF_DOCUMENTS)("to %s takes %i", async (_, count, keys, changed) => {
    expect(await review(documented.pop(), keys)).toEqual([count, { ...READ, ...changed }]);
  });

  test.each(OF_ANY_RECORD)("to %s takes %i", async (_, count, keys, changed) => {
    const id = await server.create("works", READ);
    await server.edit(id, {}, "state: NEEDS_REVIEW");
    expect(await review(id, keys)).toEqual([count, { ...READ, ...changed }]);
  });
});
