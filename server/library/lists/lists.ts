import type { RecordList } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import { asKeeper, byName, checkRoom, freeName, keeperOf } from "./keeping.ts";

export async function myLists(caller: Caller): Promise<RecordList[]> {
  const lists = await caller.library.db.recordList.findMany({ where: { userId: keeperOf(caller) } });
  return lists.toSorted(byName);
}

/** Someone else's list is as good as missing, for an admin too. */
export function findList(caller: Caller, id: string, db: Database = caller.library.db): Promise<RecordList | null> {
  return db.recordList.findFirst({ where: { id, userId: keeperOf(caller) } });
}

export async function getList(caller: Caller, id: string, db?: Database): Promise<RecordList> {
  return (await findList(caller, id, db)) ?? notFound("list");
}

export function createList(caller: Caller, name: string): Promise<RecordList> {
  return asKeeper(caller, async (db, userId) => {
    const others = await db.recordList.findMany({ where: { userId } });
    checkRoom("list", others);
    return db.recordList.create({ data: { userId, name: freeName("list", name, others) } });
  });
}

export function renameList(caller: Caller, id: string, name: string): Promise<RecordList> {
  return asKeeper(caller, async (db, userId) => {
    await getList(caller, id, db);
    const others = await db.recordList.findMany({ where: { userId, id: { not: id } } });
    return db.recordList.update({ where: { id }, data: { name: freeName("list", name, others) } });
  });
}

export function deleteList(caller: Caller, id: string): Promise<void> {
  return asKeeper(caller, async (db, userId) => {
    const { count } = await db.recordList.deleteMany({ where: { id, userId } });
    if (count === 0) notFound("list");
  });
}
