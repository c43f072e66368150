import type { Front } from "../front.ts";
import type { Evidence } from "../models.ts";
import type { Candidate } from "../witnesses/candidate.ts";
import { agreement, SAME_VALUE } from "./agreement.ts";
import { misreadingOf } from "./misreading.ts";

/** How one candidate hears another: as a witness of its own page, or as a voice from elsewhere in the document. */
function voiceOf(other: Candidate, candidate: Candidate): string | undefined {
  if (other.witness === "variant") return undefined;
  if (["form", "properties", "running head"].includes(other.witness)) {
    // Training documents have lost their properties, so those count as a running head does.
    const voice = other.witness === "form" ? "a form" : "a hint";
    return other.witness === candidate.witness ? undefined : voice;
  }
  if (other.page !== candidate.page) return `${other.witness} on another page`;
  return other.witness === candidate.witness && other.lines[0] === candidate.lines[0] ? undefined : other.witness;
}

/** All that is known of each of a field's candidates: its own clues, its page, OCR's doubt, and who agrees with it. */
export function evidenceOn(candidates: Candidate[], front: Front, agreements = agreementsOf(candidates)): Evidence[] {
  return candidates.map((candidate, at) => {
    const place = front.sheets.findIndex(({ page }) => page === candidate.page);
    const evidence: Evidence = {
      ...candidate.evidence,
      ...misreadingOf(candidate, front),
      [`by ${candidate.witness === "properties" ? "running head" : candidate.witness}`]: 1,
      "place of its page": place,
      "page is dense": Number(front.sheets[place]?.isDense ?? 0),
      "first page is dense": Number(front.sheets[0]?.isDense ?? 0),
    };
    const voices = new Set<string>();
    candidates.forEach((other, index) => {
      const voice = index === at ? undefined : voiceOf(other, candidate);
      if (!voice) return;
      const share = agreements[at]![index]!;
      evidence[`hears ${voice}`] = 1;
      evidence[`for: agrees with ${voice}`] = Math.max(evidence[`for: agrees with ${voice}`] ?? 0, share);
      if (share >= SAME_VALUE) voices.add(voice);
    });
    return { ...evidence, "for: voices that agree": voices.size };
  });
}

export function agreementsOf(candidates: Candidate[]): number[][] {
  const table = candidates.map((): number[] => []);
  candidates.forEach((one, at) => {
    for (let index = 0; index <= at; index++) table[at]![index] = table[index]![at] = agreement(one, candidates[index]!);
  });
  return table;
}
