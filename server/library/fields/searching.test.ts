import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { eventually } from "../../../e2e/testing/recto.ts";
import { needing } from "../../../e2e/testing/suites.ts";
import { statedValue } from "../../../extraction/values/model.ts";
import { Shelf } from "../classes/testing/shelf.ts";
import { createCollection } from "../collections/collections.ts";
import { visitor } from "../core/caller.ts";
import { transaction } from "../core/library.ts";
import { exportRecords, formatNamed } from "../exchange/exports.ts";
import { listPublications } from "../exchange/publications.ts";
import { textsOf, valuesOf } from "../records/model/draft.ts";
import { catalogueSources } from "../records/store/sources.ts";
import { search } from "../search/search.ts";
import { createField, updateField } from "./define.ts";

/** As a catalogue gave them, with its own spellings. The people are made up. */
const RECORDS = {
  Alder: {
    language: ["French"],
    type: ["PhD thesis"],
    series: ["Coastal Studies"],
    licence: ["CC-BY-4.0"],
    contributor: ["Quill, Ada"],
    Project: ["Tidewater North"],
    Depth: ["-0.00005"],
    Due: ["2027-03-14"],
    Stage: ["In press"],
    Donor: ["Marchbanks Bequest"],
    Shelf: ["B12"],
  },
  Birch: {
    language: ["fr", "fre"],
    type: ["doctoral thesis"],
    contributor: ["Quill, Tom", "Marsh, Ada"],
    Project: ["007"],
    Depth: ["12.5"],
    Due: ["2026"],
    Stage: ["Draft"],
  },
  Cedar: { language: ["Klingonese"], degree: ["Master of Forestry"] },
};

for (const engine of ["meilisearch", "postgresql"]) {
  const isFull = engine === "meilisearch";
  needing(isFull ? [engine] : [], `fields in the search of ${engine}`, () => {
    const admin = useLibrary(isFull ? { RECTO_MEILISEARCH: "auto" } : {});
    const outsider = () => visitor(admin.library);
    const ask = (caller, request) => search(caller, { offset: 0, limit: 9, withFacets: true, ...request });
    async function found(request, caller = outsider()) {
      const { hits, total, limited } = await ask(caller, typeof request === "string" ? { query: request } : request);
      expect([total, limited]).toEqual([hits.length, !isFull]);
      const titles = hits.flatMap(({ record }) => textsOf(valuesOf(record), "title"));
      return (request.sort ? titles : titles.toSorted()).join();
    }
    async function settled(act) {
      await new Shelf(admin).after(act);
      if (isFull)
        await eventually(
          async () => admin.library.search.status().engine === engine && !(await admin.library.db.staleRecord.count()),
        );
    }

    beforeAll(async () => {
      const { id: collectionId } = await createCollection(admin, { name: "Open", public: true, sharesHarvested: true });
      const readings = Object.entries(RECORDS).map(([title, fields]) => {
        const values = Object.entries({ title: [title], ...fields }).map(([name, texts]) => [
          name,
          texts.map((one) => statedValue(one, "made up")),
        ]);
        const extraction = { values: Object.fromEntries(values), alternatives: {}, confidence: 1, doubts: [] };
        return { kind: "HARVEST", key: title, extraction, home: { collectionId } };
      });
      await transaction(admin.library, (tx) => catalogueSources(tx, { summary: "Made up", actor: "A test" }, readings));
      await createField(admin, "Project", { facet: true });
      await createField(admin, "Depth", { type: "number", facet: true });
      await createField(admin, "Due", { type: "date", facet: true });
      await createField(admin, "Stage", { type: "choice", choices: ["Draft", "In press"] });
      await settled(createField(admin, "Donor", { facet: true, dublinCore: "description" }));
    });

    test.each([
      ["tidewater", "Alder"],
      ["forestry", "Cedar"],
      ["B12", "Alder"],
      ["Shelf:b12", "Alder"],
      ["project:north", "Alder"],
      ["Project:007", "Birch"],
      ["Depth:<0", "Alder"],
      ["Depth:>12.5", ""],
      ["Depth:-1..12.5", "Alder,Birch"],
      ["Due:2027-03", "Alder"],
      ["Due:>2027-03-14", ""],
      ["Due:<2027-03-14", "Birch"],
      ["Due:..2027", "Alder,Birch"],
      ['Stage:"in press"', "Alder"],
      ["Stage:press", ""],
      ["has:Stage", "Alder,Birch"],
      ["lacks:Shelf", "Birch,Cedar"],
      ["series:coastal", "Alder"],
      ["degree:forestry", "Cedar"],
      ['contributor:"Ada Quill"', "Alder"],
      ['licence:"CC BY 4.0"', "Alder"],
      ["language:French", "Alder,Birch"],
      ["language:klingonese", "Cedar"],
    ])("%s finds %s", async (query, titles) => {
      expect(await found(query)).toBe(titles);
    });

    test.each([
      [{ field: "language", values: ["French"] }, "Alder,Birch"],
      [{ field: "type", values: ["PhD thesis"] }, "Alder,Birch"],
      [{ field: "series", values: ["Coastal Studies"] }, "Alder"],
      [{ field: "Project", values: ["007"] }, "Birch"],
      [{ field: "Due", min: 2027, max: 2027 }, "Alder"],
    ])("the filter %o finds %s", async (filter, titles) => {
      expect(await found({ filters: [filter] })).toBe(titles);
    });

    test.runIf(isFull)("a facet has one entry for all spellings, and counts a record once", async () => {
      const { facets } = await ask(outsider(), { filters: [{ field: "Project", values: ["007", "Tidewater North"] }] });
      expect(Object.fromEntries(facets.map(({ name, ...facet }) => [name, facet]))).toMatchObject({
        language: { values: [{ value: "fr", count: 2 }] },
        type: { values: [{ value: "doctoral thesis", count: 2 }] },
        series: { values: [{ value: "Coastal Studies", count: 1 }] },
        licence: { values: [{ value: "CC-BY-4.0", count: 1 }] },
        Project: { values: [{ value: "007" }, { value: "Tidewater North" }] },
        Depth: { min: -0.00005, max: 12.5 },
        Due: { min: 2026, max: 2027 },
      });
      expect(await found({ query: "has:Due", sort: "Due" })).toBe("Birch,Alder");
    });

    test("an internal field is hidden before any record has followed the change, and after", async () => {
      async function checkHidden() {
        for (const query of ["marchbanks", "marchban", "marchbenks", '"Marchbanks Bequest"', "alder bequest"])
          expect(await found(query), query).toBe("");
        for (const query of ["Donor:marchbanks", "has:Donor", "lacks:Donor"])
          expect(await found(query), query).toBe("");
        await expect(found({ filters: [{ field: "Donor", values: ["x"] }] })).rejects.toThrow("There is no facet");
        await expect(found({ sort: "Donor" })).rejects.toThrow("There is no order");
        const exported = ["csv", "jsonl"].map((name) =>
          text(exportRecords(outsider(), formatNamed(name), {}, "https://example.org")),
        );
        const told = [(await ask(outsider(), {})).facets, await Promise.all(exported)];
        expect(JSON.stringify(told)).not.toMatch(/Donor|Marchbanks/);
        expect(JSON.stringify(await listPublications(admin.library, {}, 9))).not.toContain("Marchbanks");
        expect([await found("alder"), await found("marchbanks", admin)]).toEqual(["Alder", "Alder"]);
      }
      expect(await found("marchbanks")).toBe("Alder");
      // The definition as `updateField` leaves it, without the job that follows.
      await admin.library.db.ownField.update({ where: { name: "Donor" }, data: { public: false, followedTo: "" } });
      await checkHidden();
      await settled(updateField(admin, "Donor", { dublinCore: "" }));
      await checkHidden();
      expect([await found("tidewater"), await found("Donor:bequest", admin)]).toEqual(["Alder", "Alder"]);
      await settled(updateField(admin, "Donor", { public: true }));
      expect(await found("marchbanks")).toBe("Alder");
    });
  });
}
