import { expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { createCollection } from "../collections/collections.ts";
import { startDueHarvests } from "./harvesting/schedule.ts";
import { chooseOaiName, fixOaiName } from "./identity.ts";

const admin = useLibrary({ RECTO_OAI_NAME: "" });

test("a chosen OAI name replaces one that was made up for an empty library, and then stays", async () => {
  const { db } = admin.library;
  expect(await fixOaiName(db)).toMatch(/\.invalid$/);
  await chooseOaiName(db, "library.example.org");
  await expect(chooseOaiName(db, "other.example.org")).rejects.toThrow(/domain name.* already library.example.org/);
  expect(await fixOaiName(db)).toBe("library.example.org");
});

test("a harvest starts again once its hours have passed, unless its collection is deleted", async () => {
  const { db } = admin.library;
  const kept = await createCollection(admin, { slug: "kept", name: "Kept" });
  const gone = await createCollection(admin, { slug: "gone", name: "Gone" });
  await db.collection.update({ where: { id: gone.id }, data: { deleted: true } });
  const startedAt = new Date(Date.now() - 90 * 60_000);
  // None of these is an address, so a run fetches nothing.
  const harvests = [
    { url: "due", everyHours: 1 },
    { url: "early", everyHours: 2 },
    { url: "longest", everyHours: 2 ** 31 - 1 },
    { url: "unscheduled", everyHours: null },
    { url: "deleted", everyHours: 1, collectionId: gone.id },
  ];
  await db.harvest.createMany({ data: harvests.map((one) => ({ collectionId: kept.id, set: "", startedAt, ...one })) });
  await startDueHarvests(admin.library);
  expect(await db.harvest.findMany({ where: { startedAt: { gt: startedAt } } })).toMatchObject([{ url: "due" }]);
});
