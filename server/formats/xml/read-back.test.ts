import { describe, expect, test } from "vitest";
import { entriesIn, textsOf } from "../../../e2e/testing/entries.ts";
import { ARTICLE, REPORT, THESIS, written } from "../../../e2e/testing/made-up/works.ts";
import { marc } from "./marc.ts";
import { mods } from "./mods.ts";

describe.each([
  ["marcxml", marc],
  ["mods", mods],
])("%s is read back", (name, format) => {
  const back = async (item) => (await entriesIn(name, written(format, item)))[0];
  const link = (label, { id }) => `${label}: https://example.org/records/${id}`;
  const isMarc = name === "marcxml";

  test("a thesis under embargo", async () => {
    const entry = await back(THESIS);
    const { replaces: _, ...values } = THESIS.values;
    expect(textsOf(entry)).toEqual({
      ...values,
      language: ["fr"],
      relation: [link("Replaces", REPORT)],
      ...(isMarc && {
        title: ["L'érosion des berges: une étude de terrain"],
        abstract: ["Les berges s'érodent. On mesure combien."],
        identifier: ["ISBN 9780306406157", "10.5555/a#1<b>", "hdl:1234/56"],
      }),
    });
    expect(entry).toMatchObject({
      keys: [`recto:${THESIS.id}`],
      access: { access: "embargoed", until: "2099-01-31" },
      files: [{ label: "Measurements", main: false }],
      values: { creator: THESIS.qualifiers.creator, contributor: THESIS.qualifiers.contributor },
    });
  });

  test("a report", async () => {
    const { affiliation, identifier, ...values } = REPORT.values;
    const texts = textsOf(await back(REPORT));
    expect(texts).toEqual({
      ...values,
      identifier: expect.arrayContaining(identifier),
      [isMarc ? "note" : "affiliation"]: affiliation,
    });
  });

  test("an article for members", async () => {
    const entry = await back(ARTICLE);
    const { partOf: _, translationOf: __, ...values } = ARTICLE.values;
    const relation = expect.arrayContaining([link("Part of", REPORT), link("Translation of", THESIS)]);
    expect([textsOf(entry), entry.access]).toEqual([{ ...values, relation }, { access: "members" }]);
  });

  test("an abstract that is too long for one field of MARC", async () => {
    const values = {
      title: ["Silt."],
      abstract: ["Silt settles slowly. ".repeat(700).trim()],
      otherAbstract: ["Short."],
    };
    expect(textsOf(await back({ ...REPORT, values, qualifiers: {} }))).toEqual(values);
  });
});
