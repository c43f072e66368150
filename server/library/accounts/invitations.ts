import { hashPassword } from "better-auth/crypto";
import { z } from "zod";
import { InputError } from "../../../extraction/input-error.ts";
import { hashOf, newSecret, PASSWORD_LENGTH } from "../../auth/secrets.ts";
import type { Invitation, InvitationKind, Role, User } from "../../generated/prisma/client.ts";
import { OAI_NAME } from "../../settings.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { ulid } from "../core/ids.ts";
import { checked, conflict, emailAddress, notFound, optionalText, refuse, requiredText } from "../core/input.ts";
import { type Database, type Library, transaction } from "../core/library.ts";
import { chooseOaiName } from "../exchange/identity.ts";

// There is no open sign-up: every account, the first included, comes from a link that works once.

export const VALID_MS = 7 * 24 * 60 * 60 * 1000;

const NEWCOMER = z.object({
  token: z.string(),
  name: requiredText("Your name"),
  email: emailAddress,
  password: z
    .string()
    .min(PASSWORD_LENGTH.shortest, `A password needs at least ${PASSWORD_LENGTH.shortest} characters.`)
    .max(PASSWORD_LENGTH.longest, `A password has at most ${PASSWORD_LENGTH.longest} characters.`),
  // These two count only on the set-up link.
  libraryName: requiredText("The library's name").optional(),
  oaiName: z
    .string()
    .trim()
    .regex(OAI_NAME, "The domain name must look like library.example.org, with no https:// before it.")
    .optional(),
});

async function issue(
  db: Database,
  kind: InvitationKind,
  role: Role,
  people: Partial<Pick<Invitation, "userId" | "issuerId" | "label">> = {},
): Promise<string> {
  const token = newSecret();
  await db.invitation.create({
    data: { hash: hashOf(token), kind, role, ...people, expiresAt: new Date(Date.now() + VALID_MS) },
  });
  return token;
}

export async function needsSetup(library: Library): Promise<boolean> {
  return (await library.db.user.findFirst({ select: { id: true } })) === null;
}

/** The path of a link that creates the first admin, while there is none. */
export async function setupPath(library: Library): Promise<string | undefined> {
  return (await needsSetup(library)) ? `/setup?token=${await issue(library.db, "SETUP", "ADMIN")}` : undefined;
}

/** The path of a link with which one person can join. `whom` tells it from the others in the admins' list. */
export async function invite(caller: Caller, role: Role, whom = ""): Promise<string> {
  permit(caller, "manage people");
  const label = checked(optionalText("Whom it is for", 200), whom) || null;
  return `/join?token=${await issue(caller.library.db, "JOIN", role, { issuerId: caller.userId, label })}`;
}

/** The path of a link with which a person can set a new password. */
export async function offerReset(caller: Caller, userId: string): Promise<string> {
  permit(caller, "manage people");
  const { db } = caller.library;
  const { role } = (await db.user.findUnique({ where: { id: userId } })) ?? notFound("person");
  return `/reset?token=${await issue(db, "RESET", role, { userId, issuerId: caller.userId })}`;
}

/** For whoever holds the data folder: a link that makes an admin of an address, be it new, disabled or locked out. */
export async function recoverAdmin(caller: Caller, address: string): Promise<string> {
  permit(caller, "manage people");
  const [user] = await caller.library.db.user.updateManyAndReturn({
    where: { email: checked(emailAddress, address) },
    data: { role: "ADMIN", disabled: false },
  });
  return user ? offerReset(caller, user.id) : ((await setupPath(caller.library)) ?? invite(caller, "ADMIN"));
}

export async function resetPassword(caller: Caller, token: string, chosen: string): Promise<User> {
  const password = await hashPassword(checked(NEWCOMER.shape.password, chosen));
  const userId = (await findInvitation(caller, token))?.userId ?? spent();
  return transaction(caller.library, async ({ db }) => {
    if ((await db.invitation.deleteMany({ where: { userId } })).count === 0) spent();
    await db.account.updateMany({ where: { userId, providerId: "credential" }, data: { password } });
    await db.session.deleteMany({ where: { userId } });
    return db.user.findUniqueOrThrow({ where: { id: userId } });
  });
}

/** Holding the token is the permission. */
export function findInvitation(caller: Caller, token: string): Promise<Invitation | null> {
  return caller.library.db.invitation.findFirst({ where: { hash: hashOf(token), expiresAt: { gt: new Date() } } });
}

export async function acceptInvitation(caller: Caller, input: z.input<typeof NEWCOMER>): Promise<User> {
  const { token, name, email, libraryName, oaiName, ...secret } = checked(NEWCOMER, input);
  const invitation = (await findInvitation(caller, token)) ?? spent();
  if (invitation.kind === "RESET") spent();
  if (invitation.email !== null && invitation.email !== email) refuse(`This invitation is for ${invitation.email}.`);
  const password = await hashPassword(secret.password);

  return transaction(caller.library, async ({ db }) => {
    // Each start prints a set-up link of its own, and the first to be used ends them all.
    const where = invitation.kind === "SETUP" ? { kind: invitation.kind } : { id: invitation.id };
    if ((await db.invitation.deleteMany({ where })).count === 0) spent();
    if (await db.user.findUnique({ where: { email } })) conflict(`${email} already has an account.`);
    if (invitation.kind === "SETUP") {
      if (await db.user.findFirst()) spent();
      await db.identity.update({ where: { id: 1 }, data: { name: libraryName, adminEmail: email } });
      await chooseOaiName(db, oaiName);
    }
    const id = ulid();
    const accounts = { create: { providerId: "credential", accountId: id, password } };
    return db.user.create({ data: { id, name, email, emailVerified: true, role: invitation.role, accounts } });
  });
}

function spent(): never {
  throw new InputError("NOT_FOUND", "This link has been used or has expired.");
}
