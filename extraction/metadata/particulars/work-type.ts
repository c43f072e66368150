import type { HostScheme } from "../../values/qualifiers.ts";
import { foldWords } from "../../values/text.ts";
import { TYPE_IN_HOST, workTypeOf } from "../../values/vocabularies/types.ts";
import * as cue from "../../words/cues.ts";
import { LIKELY_RIGHT } from "../choosing/choose.ts";
import type { Ranked } from "../choosing/rank.ts";
import { textOf } from "../witnesses/candidate.ts";
import { PAPER } from "../witnesses/fields/type.ts";

/** A form has its own words for a type: "Final technical memorandum". */
const NAMED_BY: [RegExp, string][] = [
  [cue.THESIS, "thesis"],
  [cue.MEMORANDUM, "memorandum"],
  [cue.MEETING, "conference paper"],
  [cue.JOURNAL, "journal article"],
];

function inCoarTerms(type: string): string {
  // COAR has no closer word for a paper that does not say where it appeared.
  if (type === PAPER) return "text";
  return workTypeOf(type)?.code ?? NAMED_BY.find(([words]) => words.test(foldWords(type)))?.[1] ?? "report";
}

function reworded(one: Ranked, text: string): Ranked {
  return {
    ...one,
    candidate: { ...one.candidate, readings: [{ ...one.candidate.readings[0], text, qualifiers: undefined }] },
  };
}

/** The reader's types, in COAR's terms. Where it has no firm one, a host that is published tells what the work is. */
export function listedTypes(types: Ranked[], host: Ranked | undefined): Ranked[] {
  const listed = types.map((one) => reworded(one, inCoarTerms(textOf(one.candidate))));
  const [first] = types;
  const scheme = host?.candidate.readings[0].qualifiers?.scheme as HostScheme | undefined;
  const isFirm = first && first.chance >= LIKELY_RIGHT && textOf(first.candidate) !== PAPER;
  if (isFirm || !host || !scheme || host.chance < LIKELY_RIGHT) return listed;
  const implied = reworded({ ...host, candidate: { ...host.candidate, field: "type" } }, TYPE_IN_HOST[scheme]);
  return [implied, ...listed.map((one) => ({ ...one, chance: Math.min(one.chance, 1 - host.chance) }))];
}
