import { expect, test } from "vitest";
import { useLibrary } from "../../e2e/testing/library.ts";
import { onOneDatabase } from "../../e2e/testing/suites.ts";
import { asBackup } from "../backup/under-way.ts";
import { Prisma } from "../generated/prisma/client.ts";
import { transaction } from "../library/core/library.ts";
import { LOCKS, takeLock } from "./locks.ts";
import { insertRows, updateRows, upsertRows } from "./rows.ts";

onOneDatabase([], "writing many rows", (environment) => {
  const admin = useLibrary(environment);
  const db = () => admin.library.db;
  const read = (...ids) => db().changeSet.findMany({ where: { id: { in: ids } }, orderBy: { id: "asc" } });
  const row = (id, more = {}) => ({ id, summary: "First", actor: "Ada", ...more });

  test("gives a column that a row leaves out its default, whatever the other rows have", async () => {
    const rows = [row("a1", { pendingBatches: [7], skipped: 2 }), row("a2", { summary: "N\0UL", noColumn: 1 })];
    expect(await insertRows(db(), "ChangeSet", rows)).toBe(2);
    expect(await read("a1", "a2")).toMatchObject([
      { pendingBatches: [7], skipped: 2, kind: "EDIT" },
      { pendingBatches: [], skipped: 0, summary: "NUL" },
    ]);
    expect(await insertRows(db(), "ChangeSet", [row("a1"), row("a3")], { skipDuplicates: true })).toBe(1);
  });

  test("updates only what each row names, and only where the condition holds", async () => {
    const stored = ["b1", "b2", "b3"].map((id) => row(id, { turn: 1, sealed: id === "b3" }));
    await insertRows(db(), "ChangeSet", stored);
    const changes = [
      { id: "b1", turn: null },
      { id: "b2", summary: "Second", turn: undefined },
      { id: "b3", turn: 3 },
    ];
    expect(await updateRows(db(), "ChangeSet", changes, { where: Prisma.sql`NOT "ChangeSet".sealed` })).toBe(2);
    expect(await read("b1", "b2", "b3")).toMatchObject([
      { summary: "First", turn: null },
      { summary: "Second", turn: 1 },
      { summary: "First", turn: 1 },
    ]);
  });

  test("gives a row that is there already only the columns that are named", async () => {
    await insertRows(db(), "ChangeSet", [row("c1")]);
    const rows = ["c1", "c2"].map((id) => row(id, { summary: "Second", actor: "Tam" }));
    await upsertRows(db(), "ChangeSet", rows, { key: ["id"], update: ["summary"] });
    expect(await read("c1", "c2")).toMatchObject([
      { summary: "Second", actor: "Ada" },
      { summary: "Second", actor: "Tam" },
    ]);
  });

  test("no two locks are the same, so documents are classified during a backup", async () => {
    expect(new Set(Object.values(LOCKS)).size).toBe(Object.keys(LOCKS).length);
    const { library } = admin;
    await asBackup(library.connection, () =>
      transaction(library, async (tx) => {
        await tx.db.$executeRaw`SET LOCAL lock_timeout = '10s'`;
        await takeLock(tx.db, "classes");
      }),
    );
  });
});
