import { beforeAll, describe, expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { eventually } from "../../../e2e/testing/recto.ts";
import { needing, useQuickDatabase } from "../../../e2e/testing/suites.ts";
import { seededRandom } from "../../../samples/random.ts";
import { setAccess } from "../access/collection-access.ts";
import { createCollection } from "../collections/collections.ts";
import { signedIn, visitor } from "../core/caller.ts";
import { ulid } from "../core/ids.ts";
import { createField } from "../fields/define.ts";
import { editFile } from "../files/edit.ts";
import { editRecord } from "../records/edit.ts";
import { browse } from "./browse.ts";
import { refreshWords } from "./database/refresh.ts";
import { MOST_BRACKETS } from "./query/parse.ts";
import { relatedRecords } from "./related.ts";
import { allFound, search } from "./search.ts";
import * as made from "./testing/made-up.ts";
import * as scan from "./testing/plain-scan.ts";

needing(["meilisearch"], "search", () => {
  const admin = useLibrary(useQuickDatabase({ RECTO_MEILISEARCH: "auto" }));
  const records: made.MadeUp[] = [];
  const collectionIds: Record<string, string> = {};
  const outsider = () => visitor(admin.library);
  const indexed = () =>
    eventually(async () => {
      const { db, search: engine } = admin.library;
      return (
        engine.status().engine === "meilisearch" && (await db.staleRecord.count()) + (await db.staleText.count()) === 0
      );
    });
  /** The same library, as it answers without Meilisearch. */
  function limited(caller, starting = false) {
    const engine = { ...caller.library.search, status: () => ({ engine: "postgresql", starting }) };
    return { ...caller, library: { ...caller.library, search: engine } };
  }
  const ask = (caller, query, more = {}) => search(caller, { query, offset: 0, limit: 200, ...more });
  const idsOf = ({ hits }) => hits.map(({ id }) => id);

  /** In a collection that the random searches are kept out of. */
  async function add(texts, pages?: string[]) {
    const documentIds = pages ? [ulid()] : [];
    for (const id of documentIds) await made.storeFile(admin, id, pages ?? []);
    return made.storeRecord(admin, { collectionId: collectionIds.examples, texts, documentIds });
  }

  beforeAll(async () => {
    const random = seededRandom(23);
    for (const slug of [...made.COLLECTIONS, "examples"]) {
      const isPublic = slug !== "members" && slug !== "named";
      collectionIds[slug] = (await createCollection(admin, { slug, name: slug, public: isPublic })).id;
    }
    await setAccess(admin, "named", { audience: "NAMED" });
    await createField(admin, "Depth", { type: "number" });
    await createField(admin, "Donor", { public: false });
    while (records.length < 60) {
      const record = made.madeUpRecord(random);
      for (const { documentId, pages } of record.files)
        await made.storeFile(
          admin,
          documentId,
          pages.map((words) => made.printed(words, random)),
        );
      const texts = {
        ...Object.fromEntries(
          ["title", "abstract", "series", "Donor"].map((name) => [name, [made.printed(record[name], random)]]),
        ),
        creator: record.creators.map(({ spellings }) => random.pick(spellings)),
        date: [record.date],
        language: [random.pick(made.LANGUAGES[record.language])],
        Depth: [record.Depth?.toString()],
      };
      const documentIds = record.files.map(({ documentId }) => documentId);
      const id = await made.storeRecord(admin, { collectionId: collectionIds[record.collection], texts, documentIds });
      const closed = record.files.filter(({ isOpen }) => !isOpen);
      const filesPublic = closed.length < record.files.length;
      await editRecord(admin, { id, state: record.isAccepted ? "APPROVED" : "NEEDS_REVIEW", filesPublic });
      for (const { documentId } of filesPublic ? closed : [])
        await editFile(admin, { recordId: id, id: documentId, access: "MEMBERS" });
      records.push({ ...record, id });
    }
    await indexed();
  }, 120_000);

  async function randomCaller(random) {
    const member = await signedIn(admin.library, { id: "nobody", name: "A member", role: "MEMBER" });
    return random.pick([
      { caller: admin, sees: () => true },
      { caller: member, sees: ({ collection }) => collection !== "named" },
      { caller: outsider(), sees: ({ collection, isAccepted }) => isAccepted && collection.endsWith("open") },
    ]);
  }

  const personOf = (text) => made.PEOPLE.find(({ spellings }) => spellings.includes(text));
  function countsOf({ name, values }) {
    const keyOf = (value) => (name === "creator" ? `${personOf(value).family} ${personOf(value).given}` : value);
    return values.map(({ value, count }) => [keyOf(value), count]).sort();
  }

  describe.each([
    { engine: "Meilisearch", withText: true, runs: 120 },
    { engine: "the limited search", withText: false, runs: 60 },
  ])("$engine", ({ withText, runs }) => {
    const inEngine = (caller) => (withText ? caller : limited(caller));

    test("finds, sorts and counts as a plain scan does", async () => {
      let telling = 0;
      for (let seed = 0; seed < runs; seed++) {
        const random = seededRandom(seed);
        const { caller, sees } = await randomCaller(random);
        const view = { isMember: caller.role !== null, withText };
        const query = scan.randomQuery(random, records, random.whole(0, 3));
        const filters = scan.randomFilters(random);
        const sort = random.pick(scan.ORDERS);
        const request = {
          query: `${query.text} -collection:examples`,
          filters: filters.map(({ clause }) => clause),
          sort,
        };
        const said = JSON.stringify({ seed, role: caller.role, ...request });
        const foundWithout = (facet?) =>
          records.filter(
            (record) =>
              sees(record) &&
              query.holds(record, view) &&
              filters.every(({ clause, holds }) => clause.field === facet || holds(record)),
          );
        const expected = scan.sorted(foundWithout(), sort).map(({ id }) => id);
        const all = await allFound(inEngine(caller), request);
        expect(sort === "relevance" ? all.toSorted() : all, said).toEqual(expected);

        const offset = random.whole(0, expected.length);
        const result = await search(inEngine(caller), { ...request, offset, limit: 7, withFacets: true });
        expect(idsOf(result), said).toEqual(all.slice(offset, offset + 7));
        expect(result, said).toMatchObject({
          total: expected.length,
          totalIsExact: true,
          limited: !withText,
          notes: [],
        });
        for (const [name, valuesOf] of withText ? Object.entries(scan.FACET_VALUES) : []) {
          const values = foundWithout(name).flatMap(valuesOf);
          const counts = [...new Set(values)].map((value) => [value, values.filter((one) => one === value).length]);
          const facet = result.facets.find((one) => one.name === name) ?? { name, values: [] };
          expect(countsOf(facet), `${name} of ${said}`).toEqual(counts.sort());
        }
        if (expected.length > 0 && expected.length < records.filter(sees).length) telling++;
      }
      expect(telling).toBeGreaterThan(runs / 2);
    }, 120_000);

    test("heeds every word of a long query, and brackets to the deepest", async () => {
      const words = "alder birch cedar elm fir ginkgo hazel ivy juniper larch maple oak";
      const tag = withText ? "pine" : "rowan";
      const [whole] = [await add({ title: [`${words} ${tag}`] }), await add({ title: [words] })];
      await indexed();
      expect(idsOf(await ask(inEngine(admin), `${words} ${tag}`))).toEqual([whole]);
      const nested = `${'-("oak elm" OR alder '.repeat(MOST_BRACKETS)}${tag}${")".repeat(MOST_BRACKETS)}`;
      const result = await ask(inEngine(admin), `birch ${nested}`, { withFacets: true });
      expect([idsOf(result), result.limited]).toEqual([[whole], !withText]);
    });

    test("finds a number by its series' initials, and by its last parts", async () => {
      const number = withText ? "700-153" : "700-154";
      const id = await add({ title: ["Radios"], identifier: [`Special Publication ${number}`] });
      const short = await add({ title: ["Masts"], identifier: [`TN ${number}0`] });
      const citing = await add({ title: [`On SP ${number}`] });
      await indexed();
      const found = async (query) => idsOf(await ask(inEngine(outsider()), query));
      for (const query of [`identifier:${number}`, `id:"SP ${number}"`, `SP${number} -title:on`, `radios SP ${number}`])
        expect(await found(query), query).toEqual([id]);
      expect(await found(`SP ${number}`)).toEqual([id, citing]);
      expect(await found(`Technical Note ${number}0`)).toEqual([short]);
    });

    test("sorts titles without their articles and accents", async () => {
      const tag = withText ? "ayeaye" : "indri";
      const ids = [];
      for (const title of ["Zebra", "The Mole", "Łynx", "An Owl"]) ids.push(await add({ title: [title], note: [tag] }));
      await indexed();
      expect(idsOf(await ask(inEngine(admin), tag, { sort: "title" }))).toEqual([ids[2], ids[1], ids[3], ids[0]]);
    });
  });

  test("a phrase's pages are those that have it, of the files that the caller may have", async () => {
    for (let seed = 0; seed < 25; seed++) {
      const random = seededRandom(seed);
      const { caller } = await randomCaller(random);
      const phrase = scan.randomPhrase(random, records);
      for (const hit of (await ask(caller, `"${phrase.join(" ")}" -collection:examples`)).hits) {
        const record = records.find(({ id }) => id === hit.id);
        const pages = scan
          .filesIn(record, { isMember: caller.role !== null, withText: true })
          .flatMap(({ documentId, pages: all }) =>
            all.flatMap((words, at) => (scan.hasRun(words, phrase) ? { documentId, page: at + 1 } : [])),
          );
        expect(await hit.pages()).toEqual(pages);
        const { passage } = await hit.matches();
        expect(passage && { documentId: passage.documentId, page: passage.page }).toEqual(pages[0]);
      }
    }
  });

  test("a phrase is not its pairs of words, and is found at the end of a very long page", async () => {
    const filler = Array.from({ length: 20_000 }, (_, at) => `w${at}`).join(" ");
    await add({ title: ["Pairs"] }, ["The use is brief. Use of keys. Of encryption, little."]);
    const id = await add({ title: ["Long"] }, ["Nothing.", `${filler} The use\nof Encryption ends it.`]);
    await indexed();
    const result = await ask(outsider(), '"the use of encryption"');
    expect(idsOf(result)).toEqual([id]);
    expect(await result.hits[0].matches()).toMatchObject({
      terms: ["The use of Encryption"],
      passage: { page: 2, text: expect.stringMatching(/^….* The use of Encryption ends it$/) },
    });
  });

  test("a total that was not checked to the end says so, while hits and exports stay right", async () => {
    const pagesEnding = (last) => [...Array(99).fill("Blank."), last];
    const ids = [];
    for (let at = 0; at < 56; at++) {
      const isTrue = at % 4 !== 0;
      const id = await add({ title: ["Bulky"] }, pagesEnding(isTrue ? "red kite soars" : "red kite, and kite soars"));
      if (isTrue) ids.unshift(id);
    }
    await indexed();
    const query = '"red kite soars"';
    const first = await ask(admin, query, { limit: 5 });
    expect([idsOf(first), first.totalIsExact]).toEqual([ids.slice(0, 5), false]);
    const last = await ask(admin, query, { offset: 35, limit: 10 });
    expect([idsOf(last), last.total, last.totalIsExact]).toEqual([ids.slice(35), 42, true]);
    expect(await allFound(admin, { query })).toEqual(ids);
  }, 60_000);

  test("a search that would read over 50,000 pages is refused to a visitor, and answered for a member", async () => {
    // Records are read 24 at a time. Each has both pairs of the phrase's words, and so is read to its end.
    const documentId = ulid();
    await made.storeFile(admin, documentId, [...Array(2099).fill("Blank."), "grey heron, and heron wades"]);
    for (let at = 0; at < 25; at++)
      await made.storeRecord(admin, {
        collectionId: collectionIds.examples,
        texts: { title: ["Vast"] },
        documentIds: [documentId],
      });
    await indexed();
    const query = '"grey heron wades"';
    await expect(ask(outsider(), query)).rejects.toMatchObject({ code: "TOO_LARGE" });
    expect(await ask(admin, query)).toMatchObject({ total: 0, totalIsExact: true });
  });

  test("only an unknown word is taken for a typo or a beginning, and never a number", async () => {
    const plural = await add({ title: ["Lichens 1873"] });
    const other = await add({ title: ["Upland"] }, ["Lichen and bryophytes"]);
    await add({ title: ["Uplant"] });
    await indexed();
    const misspelt = await ask(outsider(), "lichans");
    expect([idsOf(misspelt), misspelt.notes]).toEqual([[plural], [expect.stringContaining("differ by one letter")]]);
    expect((await misspelt.hits[0].matches()).terms).toEqual(["Lichens"]);
    for (const query of ["bryohpytes", "bry", "upland"])
      expect(idsOf(await ask(outsider(), query)), query).toEqual([other]);
    for (const query of ["lichens 1878", '"lichans"', "zyzzyvo"])
      expect(await ask(outsider(), query)).toMatchObject({ total: 0, notes: [] });
  });

  test("the title ranks first, then names, other metadata, and what the text is about", async () => {
    const filler = Array.from({ length: 50 }, (_, at) =>
      `${"abcdefghij"[at % 10]}${"vwxyz"[Math.floor(at / 10)]}ord `.repeat(2),
    );
    const ids = [
      await add({ title: ["Puffins"] }),
      await add({ title: ["Puffins of the North"] }),
      await add({ title: ["Cliffs"], subject: ["Puffins"] }),
      await add({ title: ["Cliffs"], abstract: ["Puffins nest."] }),
      await add({ title: ["Cliffs"] }, [`${filler} puffins puffins puffins`]),
      await add({ title: ["Cliffs"] }, [`${filler} puffins`]),
    ];
    await indexed();
    expect(idsOf(await ask(outsider(), "puffins"))).toEqual(ids);
  });

  test("a browse entry counts what its link finds", async () => {
    for (const { text, count } of await browse(outsider(), { field: "creator", limit: 9 }))
      expect((await ask(outsider(), "", { filters: [{ field: "creator", values: [text] }] })).total).toBe(count);
  });

  test("records are related by their words, but not through a file that is closed to the caller", async () => {
    const id = await add({ title: ["Glacier meltwater sediments"] });
    const alike = await add({ title: ["Sediments under a glacier"] });
    const inText = await add({ title: ["Field notes"] }, ["Meltwater, glacier, sediments."]);
    await indexed();
    await editRecord(admin, { id: inText, filesPublic: false });
    const related = async (caller) => (await relatedRecords(caller, id)).map((record) => record.id);
    expect(await related(outsider())).toEqual([alike]);
    await indexed();
    expect([await related(outsider()), await related(admin)]).toEqual([[alike], [inText, alike]]);
  });

  test("words that an earlier release stored are written anew", async () => {
    const id = await add({ title: ["Żółw"] });
    const { db } = admin.library;
    await db.$transaction([
      db.$executeRaw`UPDATE "Record" SET words = '''zołw'':1A' WHERE id = ${id}`,
      db.staleWords.create({ data: { recordId: id } }),
    ]);
    await refreshWords(admin.library);
    expect([await db.staleWords.count(), idsOf(await ask(limited(admin), "zolw"))]).toEqual([0, [id]]);
  });

  test("the index of an earlier release is made anew with the stored text, and its passages are dropped", async () => {
    const id = await add({ title: ["Older"] }, ["A quokka."]);
    await indexed();
    const { db, search: engine } = admin.library;
    const client = engine.client();
    await client.createIndex("recto-passages").waitTask();
    await db.searchIndex.updateMany({ data: { stamp: "of an earlier release" } });
    await engine.check();
    await indexed();
    expect((await client.getRawIndexes()).results.map(({ uid }) => uid)).toEqual(["recto-records"]);
    expect(idsOf(await ask(admin, "quokka"))).toEqual([id]);
  });

  test("while Meilisearch is only away for a moment, the metadata's matches do not pass for all", async () => {
    await expect(allFound(limited(admin, true), { query: "tides" })).rejects.toThrow("cannot list all");
  });
});
