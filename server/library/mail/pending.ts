import type { Prisma } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import { keyset, type Paging } from "../core/paging.ts";
import { pendingNow } from "./links.ts";

export type PendingInvitation = Prisma.InvitationGetPayload<{ include: { letter: true } }>;

/** The invitations that nobody has used yet, by mail or by link. */
export function listInvitations(caller: Caller, paging: Paging): Promise<PendingInvitation[]> {
  permit(caller, "manage people");
  const { where, ...stretch } = keyset(paging, "newest first");
  return caller.library.db.invitation.findMany({
    where: { ...where, kind: "JOIN", ...pendingNow() },
    include: { letter: true },
    ...stretch,
  });
}

/** If its letter still waits, that goes too. */
export async function revokeInvitation(caller: Caller, id: string): Promise<void> {
  permit(caller, "manage people");
  const { count } = await caller.library.db.invitation.deleteMany({ where: { id, kind: "JOIN" } });
  if (count === 0) notFound("invitation. It may have been used meanwhile");
}

export interface Outbox {
  waiting: number;
  /** Why the last one to fail did, if any waits for that reason. */
  failure: string | null;
}

export async function getOutbox(caller: Caller): Promise<Outbox> {
  permit(caller, "manage people");
  const { db } = caller.library;
  const where = { dueAt: { not: null }, failure: { not: null } };
  const last = await db.letter.findFirst({ where, orderBy: { dueAt: "desc" } });
  return { waiting: await db.letter.count({ where }), failure: last?.failure ?? null };
}
