import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../../extraction/input-error.ts";
import type { ChangeSet } from "../../generated/prisma/client.ts";
import type { Bytes } from "../../storage/originals.ts";
import { withScratchFile } from "../../storage/storage.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { notFound, refuse } from "../core/input.ts";
import { beginBulkChange } from "../records/bulk/bulk.ts";
import { planSheet, type SheetPlan } from "./plan.ts";

const LARGEST_SHEET = 200 * 2 ** 20;

/** Storage cannot be listed, so each day of the week has a folder that is emptied as a whole. Today's comes first. */
function dayFolders(): string[] {
  const today = new Date().getUTCDay();
  return Array.from({ length: 7 }, (_, ago) => `derived/spreadsheets/day-${(today + 7 - ago) % 7}/`);
}
const DAYS_KEPT = 2;

/** Keeps a spreadsheet for its preview, and gives its id. Those from before yesterday are removed. */
export async function addSpreadsheet(caller: Caller, bytes: Bytes): Promise<string> {
  permit(caller, "edit records");
  const { storage, scratch } = caller.library;
  const folders = dayFolders();
  const hash = createHash("sha256");
  async function* measured(): AsyncIterable<Uint8Array> {
    let size = 0;
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > LARGEST_SHEET)
        throw new InputError("TOO_LARGE", "The spreadsheet is larger than the limit of 200 MB.");
      hash.update(chunk);
      yield chunk;
    }
  }
  return withScratchFile(scratch, async (file) => {
    await pipeline(measured(), createWriteStream(file));
    const id = hash.digest("hex");
    for (const folder of folders.slice(DAYS_KEPT)) await storage.remove(folder);
    await storage.putFile(folders[0] + id, file);
    return id;
  });
}

export async function previewSpreadsheet(caller: Caller, id: string, encoding?: string): Promise<SheetPlan> {
  permit(caller, "edit records");
  for (const folder of /^[0-9a-f]{64}$/.test(id) ? dayFolders().slice(0, DAYS_KEPT) : []) {
    const stored = await caller.library.storage.stream(folder + id);
    if (!stored) continue;
    return withScratchFile(caller.library.scratch, async (file) => {
      await pipeline(stored.bytes, createWriteStream(file));
      return planSheet(caller, file, encoding);
    });
  }
  return notFound("spreadsheet");
}

/** Applies every row that is not stale, or nothing if any row has a problem. Its values count as a person's. */
export async function applySpreadsheet(
  caller: Caller,
  id: string,
  encoding?: string,
  teach = true,
): Promise<ChangeSet> {
  const { rows, problems } = await previewSpreadsheet(caller, id, encoding);
  if (problems.length > 0) refuse(`Nothing was changed. ${problems.slice(0, 5).join(" ")}`);
  const fresh = Object.fromEntries(
    rows.filter(({ stale }) => !stale).map(({ record, fields }) => [record.id, { version: record.version, fields }]),
  );
  const summary = `Changed from a spreadsheet${teach ? "" : ", without teaching"}`;
  const act = { act: "fill", rows: fresh, person: caller.name, teach } as const;
  return beginBulkChange(caller, summary, Object.keys(fresh), act);
}
