import { storableText } from "../../database/storable.ts";
import type { Visit } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import type { Library } from "../core/library.ts";

const MOST_VISITS = 20;

export async function noteVisit({ db }: Library, userAgent: string, asked: string): Promise<void> {
  const [agent, query] = [userAgent, asked].map((text) => storableText(text).slice(0, 200));
  await db.$executeRaw`
    WITH old AS (DELETE FROM "Visit" WHERE agent <> ${agent} AND agent IN (SELECT agent FROM "Visit" ORDER BY at DESC OFFSET ${MOST_VISITS}))
    INSERT INTO "Visit" (agent, query, at) VALUES (${agent}, ${query}, now()) ON CONFLICT (agent) DO UPDATE SET query = excluded.query, at = excluded.at`;
}

export function listVisits(caller: Caller): Promise<Visit[]> {
  permit(caller, "manage the library");
  return caller.library.db.visit.findMany({ orderBy: { at: "desc" } });
}
