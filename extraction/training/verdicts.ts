import { hash } from "node:crypto";
import { type Candidate, textOf } from "../metadata/witnesses/candidate.ts";
import { packagePath } from "../package-path.ts";
import { readTextFile } from "../syntax/text-file.ts";
import type { Field } from "../values/model.ts";
import { fold } from "../values/text.ts";
import type { Labelled } from "./document.ts";

// The training folders label no affiliations, types or rights, and never say that a date or a publisher is not printed.
// verdicts.tsv fills that gap with model-labelled verdicts on candidates. It holds digests, and no text of the documents.

export const digestOf = (candidate: Pick<Candidate, "readings">): string =>
  hash("sha256", fold(textOf(candidate))).slice(0, 6);

/** By document. */
export async function loadVerdicts(): Promise<Map<string, Labelled["verdicts"]>> {
  const verdicts = new Map<string, Labelled["verdicts"]>();
  const [, ...rows] = (await readTextFile(packagePath("extraction/training/verdicts.tsv"))).trim().split("\n");
  const digests = (cell: string | undefined): string[] => cell?.match(/\w+/g) ?? [];
  for (const [id = "", field, right, wrong] of rows.map((row) => row.split("\t"))) {
    verdicts.set(id, { ...verdicts.get(id), [field as Field]: { right: digests(right), wrong: digests(wrong) } });
  }
  return verdicts;
}
