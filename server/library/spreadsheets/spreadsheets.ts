import { createHash } from "node:crypto";
import { InputError } from "../../../extraction/input-error.ts";
import type { ChangeSet } from "../../generated/prisma/client.ts";
import type { Bytes } from "../../storage/originals.ts";
import type { Caller } from "../caller.ts";
import { notFound } from "../input.ts";
import { permit } from "../permissions.ts";
import { beginBulkChange } from "../records/bulk.ts";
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
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    if ((size += chunk.length) > LARGEST_SHEET)
      throw new InputError("TOO_LARGE", "The spreadsheet is larger than the limit of 200 MB.");
    chunks.push(chunk);
  }
  const whole = Buffer.concat(chunks);
  const id = createHash("sha256").update(whole).digest("hex");
  const [{ storage }, folders] = [caller.library, dayFolders()];
  for (const folder of folders.slice(DAYS_KEPT)) await storage.remove(folder);
  await storage.put(folders[0] + id, whole);
  return id;
}

export async function previewSpreadsheet(caller: Caller, id: string): Promise<SheetPlan> {
  permit(caller, "edit records");
  for (const folder of /^[0-9a-f]{64}$/.test(id) ? dayFolders().slice(0, DAYS_KEPT) : []) {
    const bytes = await caller.library.storage.get(folder + id);
    if (bytes) return planSheet(caller, bytes);
  }
  return notFound("spreadsheet");
}

/** Applies every row that is not stale, or nothing if any row has a problem. Its values count as a person's. */
export async function applySpreadsheet(caller: Caller, id: string): Promise<ChangeSet> {
  const { rows, problems } = await previewSpreadsheet(caller, id);
  if (problems.length > 0) throw new InputError("BAD_INPUT", `Nothing was changed. ${problems.slice(0, 5).join(" ")}`);
  const fresh = Object.fromEntries(
    rows.filter(({ stale }) => !stale).map(({ record, fields }) => [record.id, { version: record.version, fields }]),
  );
  return beginBulkChange(caller, "Changed from a spreadsheet", Object.keys(fresh), {
    act: "fill",
    rows: fresh,
    person: caller.name,
  });
}
