import type { Extraction } from "../../../extraction/values/model.ts";
import type { Caller } from "../core/caller.ts";

export type Confidences = NonNullable<Extraction["confidences"]>;

/** By source, of records that the caller has already been let see. Only documents' sources have any. */
export async function confidencesOf(caller: Caller, sourceIds: readonly string[]): Promise<Confidences[]> {
  const rows = await caller.library.db.$queryRaw<{ id: string; confidences: Confidences | null }[]>`
    SELECT id, extraction -> 'confidences' AS confidences FROM "Source" WHERE id = ANY(${sourceIds})`;
  const byId = new Map(rows.map(({ id, confidences }) => [id, confidences]));
  return sourceIds.map((id) => byId.get(id) ?? {});
}
