import { beforeAll, describe, expect, test } from "vitest";
import { makeReport } from "../../samples/reports.ts";
import { HostedRecto } from "../testing/hosted.ts";
import { eventually, newFolder, type Recto, recto } from "../testing/recto.ts";
import { withEmptyDatabase } from "../testing/setup/empty-database.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

let seed = 0;
/** A made-up report with a word of its own on its second page. */
async function pdf(word = "nothing", options = {}) {
  const abstract = `The findings concern a ${word} and its burrow.`;
  const report = makeReport({ seed: seed++, style: "survey", pages: 2, abstract, ...options });
  return { bytes: await report.pdf(), title: report.truth.title };
}

function filesOf(server: Recto) {
  const record = (id, fields, token?) => server.ask(`{ record(id: "${id}") { ${fields} } }`, {}, token);
  const send = (id, name, body, options = {}) =>
    server.fetch(`/records/${id}/files?${new URLSearchParams({ name, ...options })}`, { method: "POST", body });
  const lastChange = async (id) => (await record(id, "history { changeSet { id } }")).history[0].changeSet.id;
  return {
    record,
    send,
    lastChange,
    async add(id, name, body, options = {}) {
      const answer = await (await send(id, name, body, options)).json();
      if (answer.errors) throw new Error(`${answer.errors[0].extensions.code}: ${answer.errors[0].message}`);
      return answer.id;
    },
    async imported(word?, collection = "open") {
      const { bytes, title } = await pdf(word);
      const { recordId: id } = (await server.import(collection, { "work.pdf": bytes }))["work.pdf"];
      await server.edit(id, {}, "state: APPROVED");
      return { id, title, bytes, main: (await record(id, "document { id }")).document.id };
    },
    change: (name, id, args) => server.ask(`mutation { ${name}(recordId: "${id}", ${args}) { version } }`),
    async undo(changeSetId) {
      const { id } = await server.ask(`mutation { undo(id: "${changeSetId}") { id } }`);
      await eventually(async () => (await server.ask(`{ changeSet(id: "${id}") { done } }`)).done);
      return id;
    },
    names: async (id, token?) =>
      (await record(id, "files { name main }", token)).files.map(({ name, main }) => (main ? `*${name}` : name)),
    isServed: async (id, token = null) => (await server.fetch(`/files/${id}`, { method: "HEAD" }, token)).ok,
    search: (query, token?) =>
      server.ask(
        `query($query: String) { search(query: $query) { total facets { name } hits { record { id } passage { documentId } } } }`,
        { query },
        token,
      ),
  };
}

function closedFiles(server: Recto, hasFullText: boolean) {
  const { record, add, imported, change, undo, lastChange, names, isServed, search } = filesOf(server);
  const NOTHING = { total: 0, facets: [], hits: [] };

  test.each([
    ["numbat", { access: "MEMBERS" }],
    ["bilby", { until: "2999-01-01" }],
  ])("nothing of a closed file reaches a visitor: %s %o", async (word, access) => {
    const { id } = await imported();
    const words = [`${word}name`, `${word}label`, ...(hasFullText ? [`${word} burrow`] : [])];
    const file = await add(id, `${word}name.pdf`, (await pdf(word)).bytes, { label: `${word}label`, ...access });
    await server.settled({ background: true });
    for (const query of words) {
      expect(await search(query, null)).toEqual(NOTHING);
      expect((await search(query)).hits.map((hit) => hit.record.id)).toContain(id);
    }
    for (const path of ["", "/pages/1", "/pages.pdf"]) expect(await isServed(file + path)).toBe(false);
    expect(await server.ask(`{ document(id: "${file}") { name } }`, {}, null)).toBeNull();
    for (const query of [
      `words(documentId: "${file}", page: 1) { text }`,
      `textLayer(documentId: "${file}", page: 1) { turn }`,
      `marks(documentId: "${file}", page: 1, terms: ["${word}"]) { boxes { x } }`,
      `findInDocument(documentId: "${file}", terms: ["${word}"]) { pagesRead }`,
      `turnedPages(documentId: "${file}") { page }`,
    ])
      await expect(server.ask(`{ ${query} }`, {}, null)).rejects.toThrow(/NOT_FOUND/);
    const told = [JSON.stringify(await record(id, "files { id name label } sources { document { name } }", null))];
    for (const path of ["/oai?verb=ListRecords&metadataPrefix=oai_dc", "/export/jsonl", "/export/csv", "/export/mods"])
      told.push(await (await server.fetch(path, {}, null)).text());
    expect(told.join()).not.toMatch(new RegExp(`${word}|${file}`));

    await change("editFile", id, `id: "${file}", access: OPEN`);
    const opening = await lastChange(id);
    await server.settled({ background: true });
    for (const query of words) expect((await search(query, null)).total).toBe(1);
    expect([await names(id, null), await isServed(`${file}/pages/1`)]).toEqual([
      ["*work.pdf", `${word}name.pdf`],
      true,
    ]);

    // At once, while the index still takes it for open.
    await undo(opening);
    for (const query of words) expect(await search(query, null)).toEqual(NOTHING);
  });
}

needing(["meilisearch"], "a record's files", () => {
  const server = useRecto(useQuickDatabase());
  const { record, send, add, imported, change, undo, lastChange, names, isServed, search } = filesOf(server);
  const merge = (keep, other) => server.ask(`mutation { mergeRecords(keep: "${keep}", other: "${other}") { id } }`);
  let member: string;
  beforeAll(async () => {
    await server.collection("open");
    await server.collection("other");
    await server.collection("drafts", false);
    member = (await server.person("MEMBER")).token;
  });

  closedFiles(server, true);

  test("are added, labelled, ordered and removed, and each step can be undone by itself", async () => {
    const { id, main, title } = await imported();
    const appendix = await add(id, "appendix.pdf", (await pdf("potoroo")).bytes, { label: "Appendix A" });
    const data = await add(id, "C:\\folder\\tides.csv", "day,height\n1,2\n");
    await change("orderFiles", id, `ids: ${JSON.stringify([data, main, appendix])}`);
    const ordering = await lastChange(id);
    await server.settled({ background: true });
    expect(await record(id, "title document { id } files { name label main mediaType }", null)).toEqual({
      title,
      document: { id: main },
      files: [
        { name: "tides.csv", label: null, main: false, mediaType: "text/csv" },
        { name: "work.pdf", label: null, main: true, mediaType: "application/pdf" },
        { name: "appendix.pdf", label: "Appendix A", main: false, mediaType: "application/pdf" },
      ],
    });
    expect((await search("potoroo", null)).hits).toEqual([{ record: { id }, passage: { documentId: appendix } }]);

    await change("removeFile", id, `id: "${appendix}"`);
    const { history } = await record(id, "history { changeSet { id } changes { field shownBefore shownAfter } }");
    expect(history[0].changes).toEqual([
      { field: "files", shownBefore: ["appendix.pdf “Appendix A” (open)"], shownAfter: [] },
    ]);
    expect(history[1].changes[0].shownAfter).toEqual(["tides.csv", "work.pdf", "appendix.pdf"]);
    expect([await isServed(appendix), await isServed(appendix, member)]).toEqual([false, false]);
    // At once for visitors. Members, who could read it anyway, wait for the index.
    expect((await search("potoroo", null)).total).toBe(0);
    await server.settled({ background: true });
    for (const token of [null, member]) expect((await search("potoroo", token)).total).toBe(0);

    await change("editFile", id, `id: "${data}", label: "Readings"`);
    await undo(history[0].changeSet.id);
    expect(await names(id)).toEqual(["tides.csv", "*work.pdf", "appendix.pdf"]);
    await undo(ordering);
    expect((await record(id, "files { label }")).files.map(({ label }) => label)).toEqual([
      null,
      "Appendix A",
      "Readings",
    ]);
    await server.settled({ background: true });
    expect((await search("potoroo", null)).total).toBe(1);
  });

  test("only the main one is read, and a replaced one comes back by an undo", async () => {
    const { id, main, title } = await imported();
    await server.edit(id, { publisher: ["Typed Press"] });
    await change("editFile", id, `id: "${main}", label: "Full text", access: MEMBERS`);
    const next = await pdf();
    const replacement = await add(id, "second.pdf", next.bytes, { replaces: main });
    const replacing = await lastChange(id);
    await server.settled();
    const shown = () => record(id, "title publisher document { id } files { name label access main }");
    const file = { label: "Full text", access: "MEMBERS", main: true };
    expect(await shown()).toEqual({
      title: next.title,
      publisher: "Typed Press",
      document: { id: replacement },
      files: [{ name: "second.pdf", ...file }],
    });
    expect(await record(id, "access document { id } files { id } sources { id }", null)).toEqual({
      access: "MEMBERS",
      document: null,
      files: [],
      sources: [],
    });
    const undoing = await undo(replacing);
    expect(await shown()).toMatchObject({ title, document: { id: main }, files: [{ name: "work.pdf", ...file }] });
    await undo(undoing);
    expect(await shown()).toMatchObject({ title: next.title, files: [{ name: "second.pdf" }] });
  });

  test("a replacement is not undone past an embargo on the new file, and no export links to that", async () => {
    const { id, main } = await imported();
    const replacement = await add(id, "second.pdf", (await pdf()).bytes, { replaces: main });
    const replacing = await lastChange(id);
    await change("editFile", id, `id: "${replacement}", until: "2999-01-01"`);
    await undo(replacing);
    expect([await names(id), await record(id, "access files { id }", null)]).toEqual([
      ["*second.pdf"],
      { access: "EMBARGOED", files: [] },
    ]);
    const appendix = await add(id, "data.csv", `id\n${id}\n`);
    const marc = await (await server.fetch(`/export/marcxml?id=${id}`)).text();
    expect([marc.includes(replacement), marc.includes(appendix), marc.includes('tag="856" ind1="4" ind2="0"')]).toEqual(
      [false, true, false],
    );
    const dublinCore = await server.fetch(`/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:example.org:${id}`);
    expect((await dublinCore.text()).match(/embargoedAccess|text\/csv|\/files\//g)).toEqual(["embargoedAccess"]);
  });

  test("another becomes the main one only by a decision", async () => {
    const { id, main, title } = await imported();
    const other = await pdf();
    const appendix = await add(id, "appendix.pdf", other.bytes);
    await expect(change("removeFile", id, `id: "${main}"`)).rejects.toThrow(/This is the main file/);
    await change("editFile", id, `id: "${appendix}", main: true`);
    const choosing = await lastChange(id);
    await server.settled();
    expect([await names(id), (await record(id, "title")).title]).toEqual([["work.pdf", "*appendix.pdf"], other.title]);
    await undo(choosing);
    expect([await names(id), (await record(id, "title")).title]).toEqual([["*work.pdf", "appendix.pdf"], title]);
  });

  test("the first of a typed record is its main one, and fills only what nobody typed", async () => {
    const id = await server.create("open", { title: ["Typed"] });
    expect(await record(id, "access", null)).toEqual({ access: null });
    await add(id, "thesis.pdf", (await pdf("dunnart", { date: "1996-03" })).bytes, { until: "2999-01-01" });
    const adding = await lastChange(id);
    expect(await record(id, "title date access embargoedUntil files { id }", null)).toEqual({
      title: "Typed",
      date: "1996-03",
      access: "EMBARGOED",
      embargoedUntil: "2999-01-01",
      files: [],
    });
    await server.settled();
    await undo(adding);
    expect(await record(id, "title date files { id } sources { id }")).toEqual({
      title: "Typed",
      date: null,
      files: [],
      sources: [],
    });
  });

  test.each([
    ["page.html", "<!doctype html><script>alert(1)</script>"],
    ["drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'],
    ["named-as.pdf", "<html><script>alert(2)</script>"],
    ["README", "No extension"],
  ])("%s is only ever a download", async (name, body) => {
    const file = await add(await server.create("open", { title: [name] }), name, body);
    const response = await server.fetch(`/files/${file}`, {}, null);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename=${name}`,
      "x-content-type-options": "nosniff",
      "content-security-policy": expect.stringContaining("default-src 'none'"),
    });
    expect(await response.text()).toBe(body);
  });

  test("a stamp closes an added file until a decision on it, which no undo is", async () => {
    const { id, main } = await imported();
    const file = await add(id, "annex.pdf", (await pdf("quoll", { stamp: "CONFIDENTIAL" })).bytes, { access: "OPEN" });
    expect((await record(id, "files { access restriction }")).files[1]).toEqual({
      access: "MEMBERS",
      restriction: "CONFIDENTIAL",
    });
    expect([await isServed(main), await isServed(file)]).toEqual([true, false]);
    await change("editFile", id, `id: "${file}", access: OPEN`);
    expect(await isServed(file)).toBe(true);
    await change("editFile", id, `id: "${file}", access: MEMBERS`);
    await undo(await lastChange(id));
    expect(await isServed(file)).toBe(false);
  });

  test("a stamp on a new main file closes the record's files, and sends it to review", async () => {
    const { id, main } = await imported();
    await add(id, "marked.pdf", (await pdf("quoll", { stamp: "CONFIDENTIAL" })).bytes, { replaces: main });
    expect(await record(id, "state filesPublic restriction")).toEqual({
      state: "NEEDS_REVIEW",
      filesPublic: false,
      restriction: "CONFIDENTIAL",
    });
  });

  test("a PDF that cannot be looked at for a stamp is kept, and closed", async () => {
    const id = await server.create("open", { title: ["Locked"] });
    await add(id, "locked.pdf", (await pdf("quoll", { password: "made up" })).bytes);
    expect((await record(id, "files { access unread }")).files).toEqual([
      { access: "MEMBERS", unread: expect.any(String) },
    ]);
  });

  test("what is wrong is refused with its cause, and changes nothing", async () => {
    const { id, main, bytes } = await imported();
    const { version } = await record(id, "version");
    const refusals = [
      [{ name: "" }, /name is missing/],
      [{ access: "SECRET" }, /OPEN, MEMBERS or EMBARGOED/],
      [{ access: "EMBARGOED" }, /needs the day/],
      [{ until: "2999-02-30" }, /needs the day/],
      [{ until: "2001-01-01" }, /has to end after today/],
      [{ access: "OPEN", until: "2999-01-01" }, /Only an embargo/],
      [{ label: "x".repeat(301) }, /longer than 300/],
      [{ replaces: "none" }, /^NOT_FOUND/],
      [{ version: "one" }, /whole number/],
      [{ version: version - 1 }, /^CONFLICT.*approved it/],
    ];
    for (const [options, cause] of refusals) await expect(add(id, "a.txt", "A", options)).rejects.toThrow(cause);
    await expect(add(id, "empty.txt", "")).rejects.toThrow(/is empty/);
    await expect(add(id, "again.pdf", bytes)).rejects.toThrow(/already, as work.pdf/);
    await expect(change("orderFiles", id, `ids: ["${main}", "${main}"]`)).rejects.toThrow(/once/);
    await expect(change("removeFile", id, `id: "${main}", version: 1`)).rejects.toThrow(/^CONFLICT/);
    expect((await send("none", "a.txt", "A")).status).toBe(404);
    expect(await record(id, "version")).toEqual({ version });
  });

  test("a merge keeps the main file and the access of each, and its undo parts them", async () => {
    const [appendix, thesis] = [await imported(), await imported()];
    const data = await add(appendix.id, "data.csv", "merged,1", { until: "2999-01-01" });
    const shown = (id) => record(id, "title document { id } files { id main access }");
    const before = [await shown(thesis.id), await shown(appendix.id)];
    await merge(thesis.id, appendix.id);
    const merging = await lastChange(thesis.id);
    expect(await shown(thesis.id)).toEqual({
      title: thesis.title,
      document: { id: thesis.main },
      files: [
        { id: thesis.main, main: true, access: "OPEN" },
        { id: appendix.main, main: false, access: "OPEN" },
        { id: data, main: false, access: "EMBARGOED" },
      ],
    });
    await change("editFile", thesis.id, `id: "${appendix.main}", access: MEMBERS`);
    await expect(undo(merging)).rejects.toThrow(/files have been changed since/);
    await undo(await lastChange(thesis.id));
    await undo(merging);
    expect([await shown(thesis.id), await shown(appendix.id)]).toEqual(before);
  });

  test("a merge does not open what was added to a private record", async () => {
    const [open, draft] = [await imported(), await server.create("drafts", { title: ["Draft"] })];
    const notes = await add(draft, "notes.txt", "Private notes");
    await merge(draft, open.id);
    expect([await names(draft, null), await isServed(notes)]).toEqual([["*work.pdf"], false]);
    expect(await names(draft)).toEqual(["*work.pdf", "notes.txt"]);
  });

  test("a closed file does not come out through another record", async () => {
    const [one, two, three] = await Promise.all(
      ["1", "2", "3"].map((title) => server.create("open", { title: [title] })),
    );
    const { bytes } = await pdf("bettong");
    for (const id of [one, two, three]) await add(id, "first.txt", `Of ${id}`);
    const file = await add(one, "secret-name.pdf", bytes);
    await add(two, "plain.pdf", bytes);
    await change("editFile", one, `id: "${file}", until: "2999-01-01"`);
    await add(three, "third.pdf", bytes);
    const { recordId } = (await server.import("other", { "imported.pdf": bytes }))["imported.pdf"];
    await server.edit(recordId, {}, "state: APPROVED");
    expect(await isServed(file)).toBe(false);

    await change("editFile", two, `id: "${file}", access: OPEN`);
    expect((await server.fetch(`/files/${file}`, {}, null)).headers.get("content-disposition")).toContain("plain.pdf");
    expect((await record(one, "files { openElsewhere }")).files[1]).toEqual({ openElsewhere: true });
    await server.settled({ background: true });
    expect((await search("bettong", member)).total).toBe(4);
    expect(await search("bettong", null)).toMatchObject({ total: 1, hits: [{ record: { id: two } }] });
  });
});

describe("a record's files, in limited search", () => {
  const server = useRecto({ RECTO_MEILISEARCH: "off" });
  beforeAll(() => server.collection("open"));
  const { add, imported, change } = filesOf(server);
  closedFiles(server, false);

  // From here, where few files have to be indexed again.
  needing(["meilisearch"], "restored beside Meilisearch", () => {
    test("they come through a backup with their access and their text, and a removed one can still come back", async () => {
      const { id } = await imported();
      const closed = await add(id, "closed.pdf", (await pdf("antechinus")).bytes, { access: "MEMBERS" });
      const removed = await add(id, "removed.txt", "Removed before the backup");
      await change("removeFile", id, `id: "${removed}"`);
      const archive = `${newFolder()}/backup.tar`;
      expect((await server.run("backup", archive)).status).toBe(0);
      const copy = new HostedRecto();
      withEmptyDatabase(copy.data, {});
      expect((await recto(["restore", archive, "--data", copy.data])).status).toBe(0);
      await copy.start();
      try {
        const there = filesOf(copy);
        await there.undo(await there.lastChange(id));
        await copy.settled({ background: true });
        expect(await (await copy.fetch(`/files/${removed}`, {}, null)).text()).toBe("Removed before the backup");
        expect([await there.isServed(closed), (await there.search("antechinus", null)).total]).toEqual([false, 0]);
        expect((await there.search("antechinus")).hits).toEqual([{ record: { id }, passage: { documentId: closed } }]);
        expect((await copy.run("verify")).status).toBe(0);
      } finally {
        await copy.stop();
      }
    }, 200_000);
  });
});
