import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { useLibrary } from "../../e2e/testing/library.ts";
import { all, harvestWith, LIST, readOai } from "../../e2e/testing/oai.ts";
import { restoreAfterwards } from "../../e2e/testing/restoring.ts";
import { onOneDatabase } from "../../e2e/testing/suites.ts";
import { Prisma } from "../generated/prisma/client.ts";
import { listVisits, noteVisit } from "../library/accounts/visits.ts";
import { createCollection } from "../library/collections/collections.ts";
import { transaction } from "../library/core/library.ts";
import { listPublications } from "../library/exchange/publications.ts";
import { createRecord } from "../library/records/create.ts";
import { editRecord } from "../library/records/edit.ts";
import { answerOai } from "./provider.ts";

const titled = (text) => [{ name: "title", values: [{ text }] }];

onOneDatabase([], "the OAI-PMH provider", (environment) => {
  const admin = useLibrary(environment);

  const ask = async (query) =>
    readOai(await answerOai(admin.library, new URLSearchParams(query), "https://example.org", 2));
  const harvest = (query, between?) => harvestWith(ask, query, between);
  const get = (id, prefix = "oai_dc") =>
    ask(`verb=GetRecord&metadataPrefix=${prefix}&identifier=oai:example.org:${id}`);
  const fill = async (slug, count) => {
    await createCollection(admin, { slug, name: "The same name", public: true });
    const ids: string[] = [];
    for (let at = 0; at < count; at++) ids.push((await createRecord(admin, slug, titled(`Title ${at}`))).id);
    return ids;
  };
  const backdate = (slug) =>
    admin.library.db.publication.updateMany({
      where: { setSpec: slug },
      data: { datestamp: new Date("2020-05-06T23:59:59Z") },
    });
  let ids;

  beforeAll(async () => {
    ids = await fill("a", 3);
    await backdate("a");
  });

  test.each([
    [`${LIST}&metadataPrefix=oai_dc`, "badArgument"],
    [`${LIST}&from=2020-02-30`, "badArgument"],
    ["verb=ListRecords&resumptionToken=junk", "badResumptionToken"],
    ["verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:example.org:none", "idDoesNotExist"],
  ])("?%s gives %s", async (query, code) => {
    const { error, xml } = await ask(query);
    expect(error).toBe(code);
    expect(xml.includes("<request>")).toBe(code === "badArgument");
  });

  test.each(["oai_dc", "mods", "marcxml"])("control characters never break %s", async (prefix) => {
    await createCollection(admin, { slug: prefix, name: "Set\u0003", public: true });
    const { id } = await createRecord(admin, prefix, titled("A\u0003\u001a\ufffe\0\ud800 <B>"));
    const { xml, error } = await get(id, prefix);
    expect([error, all(xml, /(<\?xml)/g).length]).toEqual([undefined, 1]);
    expect((await ask("verb=ListSets")).xml).toContain("<setName>Set</setName>");
  });

  test("only a change of output moves a datestamp", async () => {
    await editRecord(admin, { id: ids[0], confirm: true });
    expect((await get(ids[0])).records[0].datestamp).toBe("2020-05-06T23:59:59Z");
    await editRecord(admin, { id: ids[0], fields: titled("Changed") });
    const minuteAgo = new Date(Date.now() - 60_000).toISOString().replace(/\.\d+/, "");
    expect((await harvest(`${LIST}&set=a&from=${minuteAgo}`)).records).toMatchObject([
      { id: ids[0], title: "Changed" },
    ]);
  });

  test("the last visit of each of the latest twenty harvesters is kept", async () => {
    for (let number = 0; number < 23; number++) await noteVisit(admin.library, `Harvester ${number}`, "first");
    await noteVisit(admin.library, "Harvester 10", "second");
    const visits = await listVisits(admin);
    expect(visits).toHaveLength(20);
    expect(visits.find(({ agent }) => agent === "Harvester 10")).toMatchObject({ query: "second" });
    expect(visits.map(({ agent }) => agent)).not.toContain("Harvester 0");
  });

  test("a record that was never public is unknown", async () => {
    await createCollection(admin, { slug: "private", name: "Private" });
    expect((await get((await createRecord(admin, "private", titled("Never"))).id)).error).toBe("idDoesNotExist");
  });

  test("a harvester's copy ends equal to the library, however edits and harvests interleave", async () => {
    const own = await fill("moving", 9);
    const [truth, copy] = [new Map(own.map((id, at) => [id, `Title ${at}` as string | null])), new Map()];
    let [from, serial] = ["1900-01-01T00:00:00Z", 0];
    const act = async ([at, withdraw]) => {
      const title = `Edit ${serial++}`;
      await editRecord(admin, { id: own[at], fields: titled(title), state: withdraw ? "WITHDRAWN" : "APPROVED" });
      truth.set(own[at], withdraw ? null : title);
    };
    const follow = async (acts) => {
      const { pages, records } = await harvest(
        `${LIST}&set=moving&from=${from}`,
        async () => acts.length > 0 && act(acts.pop()),
      );
      for (const { id, title } of records) copy.set(id, title);
      from = pages[0].date;
    };
    const acts = fc.array(fc.tuple(fc.nat(8), fc.boolean()), { maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(acts, acts, async (before, between) => {
        for (const one of before) await act(one);
        await follow([...between]);
        await follow([]);
        expect(copy).toEqual(truth);
      }),
      { seed: 8, numRuns: 40 },
    );
  });

  describe("a format that cannot carry every record", () => {
    const THESES = "verb=ListRecords&metadataPrefix=oai_etdms";
    const fieldsOf = (texts) => Object.entries(texts).map(([name, text]) => ({ name, values: text ? [{ text }] : [] }));
    const THESIS = { title: "Weirs", creator: "Quill, Ada", date: "2021", type: "PhD thesis", subject: "Weirs" };
    const prefixesOf = async (id) =>
      all((await ask(`verb=ListMetadataFormats&identifier=oai:example.org:${id}`)).xml, /<metadataPrefix>(\w+)/g);
    const listed = async (query) =>
      (await harvest(query)).pages
        .flatMap(({ xml }) => all(xml, /<header([^]*?)<\/identifier>/g))
        .map((header) => [header.slice(-26), header.includes("deleted")]);
    const [theses, reports]: string[][] = [[], []];

    beforeAll(async () => {
      await createCollection(admin, { slug: "mixed", name: "Mixed", public: true });
      for (let at = 0; at < 5; at++) {
        theses.push((await createRecord(admin, "mixed", fieldsOf(THESIS))).id);
        reports.push((await createRecord(admin, "mixed", fieldsOf({ ...THESIS, type: "report" }))).id);
      }
      await backdate("mixed");
    });

    test("lists only those that it carries, in full pages that are counted right", async () => {
      const { pages, records } = await harvest(THESES);
      expect(records.map(({ id }) => id)).toEqual(theses);
      expect(pages.map(({ xml }) => all(xml, /(completeListSize="\d+" cursor="\d+")/g)[0])).toEqual(
        [0, 2, 4].map((cursor) => `completeListSize="5" cursor="${cursor}"`),
      );
      expect((await ask(`${THESES}&set=a`)).error).toBe("noRecordsMatch");
    });

    test("is not offered for another record, and says why", async () => {
      expect(await prefixesOf(reports[0])).toEqual(["oai_dc", "mods", "marcxml", "oai_openaire"]);
      expect(await get(reports[0], "oai_etdms")).toMatchObject({
        error: "cannotDisseminateFormat",
        xml: expect.stringContaining("Only theses"),
      });
      expect(await get(reports[0], "oai_datacite")).toMatchObject({
        error: "cannotDisseminateFormat",
        xml: expect.stringContaining("demands: publisher."),
      });
    });

    test("tells a harvester of a record that stops qualifying, or starts", async () => {
      await restoreAfterwards(admin);
      const since = "metadataPrefix=oai_etdms&from=2021-01-01";
      await editRecord(admin, { id: theses[0], fields: fieldsOf({ subject: "" }) });
      await editRecord(admin, { id: theses[1], state: "WITHDRAWN" });
      await editRecord(admin, { id: reports[1], fields: fieldsOf({ type: "thesis" }) });
      await editRecord(admin, { id: reports[2], state: "WITHDRAWN" });
      const changes = [
        [theses[0], true],
        [theses[1], true],
        [reports[1], false],
      ];
      for (const verb of ["ListRecords", "ListIdentifiers"])
        expect(await listed(`verb=${verb}&${since}`)).toEqual(changes);
      expect((await get(theses[0], "oai_etdms")).records).toMatchObject([{ title: null }]);
      expect((await get(theses[0])).records).toMatchObject([{ title: "Weirs" }]);
      expect(await prefixesOf(theses[0])).not.toContain("oai_etdms");

      await editRecord(admin, { id: theses[0], fields: fieldsOf({ subject: "Weirs" }) });
      expect(await listed(`verb=ListRecords&${since}`)).toContainEqual([theses[0], false]);
    });
  });

  test("a later page is found by its key in the index, not by counting rows", async () => {
    const plan = await transaction(admin.library, async ({ db }) => {
      await db.$executeRaw`SET LOCAL enable_seqscan = off`;
      const explaining = {
        ownField: db.ownField,
        $queryRaw: (...query) => db.$queryRaw`EXPLAIN ${Prisma.sql(...query)}`,
      };
      return listPublications({ db: explaining }, { after: { datestamp: new Date(), recordId: "x" } }, 4);
    });
    expect(JSON.stringify(plan)).toMatch(/Index Cond: \(ROW/);
  });
});
