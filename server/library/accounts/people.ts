import type { Role, User } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { conflict, notFound } from "../core/input.ts";
import { transaction } from "../core/library.ts";
import { keyset, type Paging } from "../core/paging.ts";

export async function findSelf({ library, userId }: Caller): Promise<User | null> {
  return userId === null ? null : library.db.user.findUnique({ where: { id: userId } });
}

export function listPeople(caller: Caller, paging: Paging): Promise<User[]> {
  permit(caller, "manage people");
  return caller.library.db.user.findMany(keyset(paging, "oldest first"));
}

export function updatePerson(caller: Caller, id: string, data: { role?: Role; disabled?: boolean }): Promise<User> {
  permit(caller, "manage people");
  return transaction(caller.library, async ({ db }) => {
    // Locked, so that two admins cannot each step down in the belief that the other remains.
    await db.$executeRaw`SELECT 1 FROM "User" WHERE role = 'ADMIN' ORDER BY id FOR UPDATE`;
    const before = (await db.user.findUnique({ where: { id } })) ?? notFound("person");
    const after = await db.user.update({ where: { id }, data });
    if (before.role === "ADMIN" && (await db.user.count({ where: { role: "ADMIN", disabled: false } })) === 0) {
      conflict("This is the library's last admin. Make someone else an admin first.");
    }
    if (after.disabled) await db.session.deleteMany({ where: { userId: id } });
    // Or they could come back by a link of their own making.
    if (after.disabled || after.role !== "ADMIN") await db.invitation.deleteMany({ where: { issuerId: id } });
    return after;
  });
}
