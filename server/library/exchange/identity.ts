import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Identity } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, emailAddress, requiredText } from "../core/input.ts";
import type { Database, Library } from "../core/library.ts";

const DETAILS = z.object({ name: requiredText("The library's name").optional(), adminEmail: emailAddress.optional() });

export function identityOf(library: Library): Promise<Identity> {
  return library.db.identity.findUniqueOrThrow({ where: { id: 1 } });
}

/** Gives the library's OAI name, which becomes `wanted` (or a made-up one) if it has none yet, and stays so. */
export async function fixOaiName(db: Database, wanted?: string): Promise<string> {
  // ".invalid" is reserved, so a made-up name can never be somebody else's domain.
  const name = wanted ?? `recto-${randomBytes(5).toString("hex")}.invalid`;
  await db.identity.updateMany({ where: { oaiName: null }, data: { oaiName: name } });
  const { oaiName } = await db.identity.findUniqueOrThrow({ where: { id: 1 } });
  return oaiName ?? name;
}

/** As `fixOaiName`. A name that was only made up, for a look at /oai, gives way while no identifier holds it. */
export async function chooseOaiName(db: Database, wanted: string | undefined): Promise<void> {
  if (wanted)
    await db.$executeRaw`UPDATE "Identity" SET "oaiName" = NULL
      WHERE "oaiName" LIKE 'recto-%.invalid' AND NOT EXISTS (SELECT FROM "Publication")`;
  const name = await fixOaiName(db, wanted);
  if (wanted && name !== wanted)
    conflict(
      `The library's domain name for OAI identifiers is already ${name}, and cannot change. Leave that field empty.`,
    );
}

export function updateIdentity(caller: Caller, input: z.input<typeof DETAILS>): Promise<Identity> {
  permit(caller, "manage the library");
  return caller.library.db.identity.update({ where: { id: 1 }, data: checked(DETAILS, input) });
}
