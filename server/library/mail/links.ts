import { hashOf, newSecret } from "../../auth/secrets.ts";
import type { Invitation, Role } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import { VALID_MS } from "../accounts/invitations.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, emailAddress } from "../core/input.ts";
import { type Database, transaction } from "../core/library.ts";
import { postLetter, requireMail } from "./outbox.ts";

// Links that go by mail. While a letter waits, its link has a secret that nobody knows. Each try to send it makes a new
// one, of which only the hash is kept, so neither the database nor the queue ever holds a token that works.

const RESET_VALID_MS = 60 * 60 * 1000;
/** For one account at a time, so that nobody can fill another's mailbox. */
const MOST_RESETS = 3;
/** RFC 5321 allows no longer one. */
const ADDRESS = emailAddress.refine((address) => address.length <= 254, "That is not an e-mail address.");

/** Those that work, and those that will once their letter has gone. */
export const pendingNow = (): { OR: object[] } => ({
  OR: [{ expiresAt: { gt: new Date() } }, { letter: { dueAt: { not: null } } }],
});

function termsOf(kind: Invitation["kind"], token: string): Pick<Invitation, "hash" | "expiresAt"> {
  return { hash: hashOf(token), expiresAt: new Date(Date.now() + (kind === "RESET" ? RESET_VALID_MS : VALID_MS)) };
}

/** It takes the place of any earlier invitation of that address. */
export async function inviteByMail(caller: Caller, address: string, role: Role): Promise<void> {
  permit(caller, "manage people");
  const { library } = caller;
  requireMail(library);
  const email = checked(ADDRESS, address);
  await transaction(library, async (tx) => {
    if (await tx.db.user.findUnique({ where: { email } })) conflict(`${email} already has an account.`);
    await tx.db.invitation.deleteMany({ where: { kind: "JOIN", email } });
    const { id } = await tx.db.invitation.create({
      data: { kind: "JOIN", role, email, issuerId: caller.userId, ...termsOf("JOIN", newSecret()) },
    });
    await postLetter(library, tx, email, { code: "invitation", inviter: caller.userId ? caller.name : "An admin" }, id);
  });
}

/** It does the same for any address, and so takes as long. Only the job looks whether there is such an account. */
export async function askForReset({ library }: Caller, address: unknown): Promise<void> {
  requireMail(library);
  const email = checked(ADDRESS, typeof address === "string" ? address : "");
  await transaction(library, (tx) => postLetter(library, tx, email, { code: "reset" }));
}

/** Nothing if the address has no password here, or has had enough links for now. */
export async function issueReset(db: Database, email: string): Promise<Invitation | undefined> {
  const user = await db.user.findFirst({
    where: { email, disabled: false, accounts: { some: { providerId: "credential" } } },
  });
  if (!user || (await db.invitation.count({ where: { kind: "RESET", email, ...pendingNow() } })) >= MOST_RESETS)
    return undefined;
  await db.invitation.deleteMany({ where: { kind: "RESET", email, NOT: pendingNow() } });
  return db.invitation.create({
    data: { kind: "RESET", role: user.role, userId: user.id, email, ...termsOf("RESET", newSecret()) },
  });
}

/** Gives the link a new secret, and its whole time. Nothing if it has been used or revoked. */
export async function renewLink(db: Database, { id, kind }: Invitation): Promise<string | undefined> {
  const token = newSecret();
  const { count } = await db.invitation.updateMany({ where: { id }, data: termsOf(kind, token) });
  return count > 0 ? token : undefined;
}
