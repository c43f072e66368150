import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { eventually } from "../../../e2e/testing/recto.ts";
import { onOneDatabase } from "../../../e2e/testing/suites.ts";
import { setAccess } from "../access/collection-access.ts";
import { createCollection } from "../collections/collections.ts";
import { deleteCollection, purgeCollection, restoreCollection } from "../collections/deletion.ts";
import { signedIn } from "../core/caller.ts";
import { ulid } from "../core/ids.ts";
import { createRecord } from "../records/create.ts";
import { editRecord } from "../records/edit.ts";
import { undoChangeSet } from "../records/history/undo.ts";
import { mergeRecords } from "../records/merging/merge.ts";
import { addToList, listedIds, listedRecords, MOST_LISTED, removeFromList } from "./entries.ts";
import { MOST_KEPT } from "./keeping.ts";
import { createList, deleteList, findList, myLists, renameList } from "./lists.ts";
import { deleteSavedSearch, mySavedSearches, renameSavedSearch, saveSearch } from "./saved-searches.ts";

const namesOf = (kept) => kept.map(({ name }) => name);

onOneDatabase([], "lists and saved searches", (environment) => {
  const admin = useLibrary(environment);
  const db = () => admin.library.db;
  const settled = () => eventually(async () => Object.keys(await admin.library.queue.unfinished()).length === 0);
  const collection = async (slug) => (await createCollection(admin, { slug, name: slug, public: true })).id;
  const record = async (slug = "open") =>
    (await createRecord(admin, slug, [{ name: "title", values: [{ text: "Made up" }] }])).id;
  /** Rights are loaded anew, as for each request. */
  const again = (caller) => signedIn(admin.library, { ...caller, id: caller.userId });
  async function person(role = "MEMBER") {
    const data = { role, name: "Made-up person", email: `${ulid()}@example.org` };
    return signedIn(admin.library, await db().user.create({ data }));
  }
  async function listOf(caller, ...recordIds) {
    const { id } = await createList(caller, ulid());
    await addToList(caller, id, recordIds);
    return id;
  }
  let openId;
  beforeAll(async () => {
    openId = await collection("open");
  });

  test("a list has each record once, the last added first, and says what it left out", async () => {
    const ada = await person();
    const [first, second, third] = [await record(), await record(), await record()];
    const id = await listOf(ada, second);
    await addToList(ada, id, [first]);
    expect(await addToList(ada, id, [second, third, third, "none"])).toEqual({
      added: 1,
      alreadyThere: 1,
      notFound: 1,
    });
    expect(await listedIds(ada, id)).toEqual([third, first, second]);
    expect(await listedRecords(ada, id, { offset: 1, limit: 1 })).toMatchObject([{ id: first }]);
    expect(await removeFromList(ada, id, [first, "none"])).toBe(1);
    expect(await listedIds(ada, id)).toEqual([third, second]);
    await expect(addToList(ada, id, ["none"])).rejects.toThrow("no such record");
    await expect(addToList(ada, id, [])).rejects.toThrow("at least one");
  });

  test("a name is given once, even by two tabs together", async () => {
    const ada = await person();
    const tries = await Promise.allSettled([createList(ada, "Part 10"), createList(ada, " Part 10 ")]);
    expect(tries.map(({ reason }) => reason?.code).toSorted()).toEqual(["CONFLICT", undefined]);
    const { id } = await createList(ada, "Other");
    await expect(renameList(ada, id, "Part 10")).rejects.toThrow("already have a list");
    await expect(renameList(ada, id, " ")).rejects.toThrow("is missing");
    await expect(renameList(ada, id, "a".repeat(201))).rejects.toThrow("longer than 200");
    await renameList(ada, id, "Other");
    await renameList(ada, id, "part 9");
    expect(namesOf(await myLists(ada))).toEqual(["part 9", "Part 10"]);
    expect(await createList(await person(), "Part 10")).toMatchObject({ name: "Part 10" });
  });

  test("nobody else sees or changes them, not even an admin", async () => {
    const [ada, other] = [await person(), await person("ADMIN")];
    const kept = await record();
    const id = await listOf(ada, kept);
    const search = await saveSearch(ada, "Mine", "q=tides");
    expect([await myLists(other), await mySavedSearches(other), await findList(other, id)]).toEqual([[], [], null]);
    for (const act of [
      () => listedIds(other, id),
      () => addToList(other, id, [kept]),
      () => removeFromList(other, id, [kept]),
      () => renameList(other, id, "Theirs"),
      () => deleteList(other, id),
      () => renameSavedSearch(other, search.id, "Theirs"),
      () => deleteSavedSearch(other, search.id),
    ])
      await expect(act()).rejects.toMatchObject({ code: "NOT_FOUND" });
    await expect(myLists(admin)).rejects.toThrow("belong to a person");
    expect([await listedIds(ada, id), await mySavedSearches(ada)]).toEqual([[kept], [search]]);
  });

  test("a record that its owner cannot find is off the list until it returns", async () => {
    const ada = await person("CATALOGUER");
    const collectionId = await collection("fickle");
    const [steady, fickle] = [await record(), await record("fickle")];
    const id = await listOf(ada, steady, fickle);
    const ways = [
      [
        () => editRecord(admin, { id: fickle, state: "WITHDRAWN" }),
        () => editRecord(admin, { id: fickle, state: "APPROVED" }),
      ],
      [
        () => setAccess(admin, "fickle", { audience: "NAMED" }),
        () => setAccess(admin, "fickle", { grants: [{ personId: ada.userId, right: "READER" }] }),
      ],
      [() => deleteCollection(admin, "fickle"), () => restoreCollection(admin, collectionId)],
    ];
    for (const [hide, bringBack] of ways) {
      await hide();
      const now = await again(ada);
      expect(await listedIds(now, id)).toEqual([steady]);
      expect(await addToList(now, id, [steady, fickle])).toEqual({ added: 0, alreadyThere: 1, notFound: 1 });
      expect(await removeFromList(now, id, [fickle])).toBe(0);
      await bringBack();
      expect(await listedIds(await again(ada), id)).toEqual([fickle, steady]);
    }
  });

  test("a list follows merges, and their undoing", async () => {
    const ada = await person();
    const [first, second, last] = [await record(), await record(), await record()];
    const [both, one] = [await listOf(ada, first, second), await listOf(ada, first)];
    await mergeRecords(admin, second, first);
    expect([await listedIds(ada, both), await listedIds(ada, one)]).toEqual([[second], [second]]);
    const merge = await db().changeSet.findFirstOrThrow({ where: { kind: "MERGE" }, orderBy: { id: "desc" } });
    await undoChangeSet(admin, merge.id);
    await settled();
    expect([await listedIds(ada, both), await listedIds(ada, one)]).toEqual([[second, first], [first]]);

    await mergeRecords(admin, second, first);
    await mergeRecords(admin, last, second);
    expect(await listedIds(ada, one)).toEqual([last]);
    expect(await removeFromList(ada, both, [last])).toBe(1);
    expect(await listedIds(ada, both)).toEqual([]);
  });

  test("a collection that is removed for good takes its entries along, but for those that were merged away", async () => {
    const ada = await person();
    const collectionId = await collection("doomed");
    const [kept, merged, lost] = [await record(), await record("doomed"), await record("doomed")];
    const id = await listOf(ada, merged, lost);
    await mergeRecords(admin, kept, merged);
    await deleteCollection(admin, "doomed");
    await purgeCollection(admin, collectionId);
    await eventually(async () => (await db().collection.count({ where: { id: collectionId } })) === 0);
    expect(await listedIds(ada, id)).toEqual([kept]);
    expect(await db().listEntry.findMany({ where: { listId: id } })).toMatchObject([{ recordId: merged }]);
  });

  test("a search is kept in one spelling, and one that cannot be made is refused", async () => {
    const ada = await person();
    const { id, parameters } = await saveSearch(
      ada,
      "Tides",
      "?year=1990..1999&page=3&view=table&q=a+%26+b&sort=newest",
    );
    expect(parameters).toBe("q=a+%26+b&sort=newest&year=1990..1999");
    await expect(saveSearch(ada, "Tides", "")).rejects.toThrow("already have a saved search");
    await expect(saveSearch(ada, "Odd", "sort=weight")).rejects.toThrow('no order "weight"');
    await expect(saveSearch(ada, "Odd", "year=1.2.3..")).rejects.toThrow("no range of numbers");
    await expect(saveSearch(ada, "Long", `subject=${"a".repeat(8000)}`)).rejects.toMatchObject({ code: "TOO_LARGE" });
    await renameSavedSearch(ada, id, "Ebb");
    expect(namesOf(await mySavedSearches(ada))).toEqual(["Ebb"]);
    await deleteSavedSearch(ada, id);
    expect(await mySavedSearches(ada)).toEqual([]);
  });

  test("past a limit nothing is kept, and a hidden record takes no room", async () => {
    const ada = await person();
    const ids = Array.from({ length: MOST_LISTED - 1 }, () => ulid());
    await db().record.createMany({ data: ids.map((id) => ({ id, collectionId: openId })) });
    const id = await listOf(ada, ...ids);
    const [one, other] = [await record(), await record()];
    await expect(addToList(ada, id, [...ids, one, other])).rejects.toThrow("at once");
    await expect(addToList(ada, id, [one, other])).rejects.toThrow("This one has 1,999, so nothing was added");
    await addToList(ada, id, [one]);
    await editRecord(admin, { id: one, state: "WITHDRAWN" });
    expect(await addToList(ada, id, [other])).toMatchObject({ added: 1 });

    const named = Array.from({ length: MOST_KEPT - 1 }, (_, at) => ({ userId: ada.userId, name: `${at}` }));
    await db().recordList.createMany({ data: named });
    await db().savedSearch.createMany({ data: named.map((row) => ({ ...row, parameters: "" })) });
    await saveSearch(ada, "The last", "");
    await expect(createList(ada, "More")).rejects.toThrow("100 at most");
    await expect(saveSearch(ada, "More", "")).rejects.toThrow("100 at most");
  });

  test("they go with their owner's account", async () => {
    const ada = await person();
    const listId = await listOf(ada, await record());
    await saveSearch(ada, "Mine", "");
    await db().user.delete({ where: { id: ada.userId } });
    expect([await myLists(ada), await mySavedSearches(ada)]).toEqual([[], []]);
    expect(await db().listEntry.count({ where: { listId } })).toBe(0);
  });
});
