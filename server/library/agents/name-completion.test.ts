import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { createCollection } from "../collections/collections.ts";
import { deleteCollection } from "../collections/deletion.ts";
import { createRecord } from "../records/create.ts";
import { editRecord } from "../records/edit.ts";
import { previewTyped } from "../records/typing-preview.ts";
import { completeName } from "./name-completion.ts";

// All of these people and bodies are made up.
const [ORCID, OTHER_ORCID, ROR] = ["0000-0002-1825-0097", "0000-0001-5109-3700", "05dxps055"];
const admin = useLibrary({});
const person = (text, orcid?) => ({ text, agent: { kind: "person", orcid, affiliations: ["Tide Office"] } });
const create = (creator, contributor = [], collection = "works") =>
  createRecord(admin, collection, [
    { name: "title", values: [{ text: "Tides" }] },
    { name: "creator", values: creator },
    { name: "contributor", values: contributor },
  ]);
const completed = async (typed) => (await completeName(admin, typed, 6)).map(({ text }) => text);
const agentOf = async (typed) => (await completeName(admin, typed, 1))[0].agent;

beforeAll(async () => {
  for (const slug of ["works", "gone"]) await createCollection(admin, { slug, name: slug });
  await create([person("Quill, Ada", ORCID), { text: "Acme Hydro", agent: { kind: "body", ror: ROR } }]);
  await create([{ text: "Quill, Ada" }, { text: "Quill, Alan" }], [{ text: "van Løken, Émile" }]);
  await create([person("Marsh, Ivo", ORCID)]);
  await create([person("Marsh, Ivo", OTHER_ORCID)]);
}, 120_000);

test("a name completes from its family name, in either order, whatever its case and accents", async () => {
  expect(await completed("qui")).toEqual(["Quill, Ada", "Quill, Alan"]);
  for (const typed of ["Quill, Al", "Alan Qu", "Al. Quill"]) expect(await completed(typed)).toEqual(["Quill, Alan"]);
  expect(await completed("Emile van Lok")).toEqual(["van Løken, Émile"]);
  for (const typed of ["", " , ", "%", "Tam Quill"]) expect(await completed(typed)).toEqual([]);
  await expect(completed("q".repeat(201))).rejects.toThrow(/longer than 200/);
});

test("it brings the kind and the id on which the library agrees, and nothing of one work", async () => {
  expect(await completeName(admin, "Quill", 6)).toEqual([
    { text: "Quill, Ada", count: 2, agent: { kind: "person", orcid: ORCID } },
    { text: "Quill, Alan", count: 1, agent: undefined },
  ]);
  expect(await agentOf("Acme")).toEqual({ kind: "body", ror: ROR });
  expect(await agentOf("Marsh")).toEqual({ kind: "person" });
});

test("a name is found behind hundreds that begin alike", async () => {
  await create([...Array.from({ length: 600 }, (_, at) => ({ text: `Wang, A${at}` })), { text: "Wang, Yi" }]);
  for (const typed of ["Wang, Y", "Yi Wang"]) expect(await completed(typed)).toEqual(["Wang, Yi"]);
  await create([{ text: "Wang, Yi" }]);
  expect((await completed("Wang"))[0]).toBe("Wang, Yi");
});

test("withdrawn records and deleted collections give neither names nor ids", async () => {
  const { id } = await create([person("Quill, Alan", OTHER_ORCID), { text: "Vane, Osric" }]);
  await create([person("Quill, Alan", OTHER_ORCID), { text: "Vane, Nell" }], [], "gone");
  expect(await completed("Vane")).toHaveLength(2);
  await editRecord(admin, { id, state: "WITHDRAWN" });
  await deleteCollection(admin, "gone");
  expect([await completed("Vane"), await agentOf("Quill, Alan")]).toEqual([[], undefined]);
});

test("a preview says what a save would store, or why it would be refused", async () => {
  const { id } = await create([{ text: "Frank Press", agent: { kind: "body" } }]);
  const preview = (name, value, recordId?) => previewTyped(admin, { name, values: [value] }, recordId);
  expect(await preview("creator", { text: "Acme Hydro" })).toEqual([{ text: "Hydro, Acme", kind: "person" }]);
  expect(await preview("creator", { text: "Frank Press" }, id)).toEqual([{ text: "Frank Press", kind: "body" }]);
  expect(await preview("creator", person("Frank Press"), id)).toEqual([{ text: "Press, Frank", kind: "person" }]);
  expect(await preview("identifier", { text: "10.1000/182" })).toEqual([{ text: "10.1000/182", scheme: "doi" }]);
  await expect(preview("creator", person("Quill, Ada", "0000-0002-1825-0098"))).rejects.toThrow(/check digit/);
  await expect(preview("title", { text: "Tides" }, "nowhere")).rejects.toThrow(/no such record/);
});
