import { storableText } from "../../database/storable.ts";
import type { Visit } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import type { Library } from "../core/library.ts";

const MOST_VISITS = 20;

const shortened = (text: string): string => storableText(text.slice(0, 200));

export async function noteVisit({ db }: Library, userAgent: string, asked: string): Promise<void> {
  const agent = shortened(userAgent);
  const visit = { query: shortened(asked), at: new Date() };
  await db.visit.upsert({ where: { agent }, create: { agent, ...visit }, update: visit });
  const old = await db.visit.findMany({ orderBy: { at: "desc" }, skip: MOST_VISITS });
  // One that has come again meanwhile stays.
  if (old.length > 0) await db.visit.deleteMany({ where: { OR: old } });
}

export function listVisits(caller: Caller): Promise<Visit[]> {
  permit(caller, "manage the library");
  return caller.library.db.visit.findMany({ orderBy: { at: "desc" } });
}
