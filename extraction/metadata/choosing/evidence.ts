import type { Front } from "../front.ts";
import type { Evidence } from "../models.ts";
import type { Candidate } from "../witnesses/candidate.ts";
import { agreement, isToTheLetter, SAME_VALUE } from "./agreement.ts";
import { misreadingOf } from "./misreading.ts";

/** A candidate that stands for all that say the same in its place, with all that is known of it. */
export interface Nominee {
  candidate: Candidate;
  evidence: Evidence;
}

/** These only confirm what another witness found. Properties give keywords of their own, which are seldom printed. */
const onlyConfirms = ({ witness, field }: Candidate): boolean =>
  witness === "running head" || (witness === "properties" && field !== "subject");

/** How one candidate hears another: as a witness of its own page, or as a voice from elsewhere in the document. */
function voiceOf(other: Candidate, candidate: Candidate): string | undefined {
  if (other.witness === "variant") return undefined;
  // Most training documents have lost their properties, so those count as a running head does.
  if (other.witness === "properties" || other.witness === "running head") return "a hint";
  if (other.witness === "form") return "a form";
  if (other.page !== candidate.page) return `${other.witness} on another page`;
  const isListed = candidate.field !== "title" && candidate.field !== "creator";
  if (isListed && other.witness === "clues") return other.lines[0] === candidate.lines[0] ? undefined : "another line";
  return other.witness;
}

/** A field's candidates, each with its own clues, its page, OCR's doubt, and the witnesses that agree with it. */
export function nominate(candidates: Candidate[], front: Front): Nominee[] {
  const isRepeat = (one: Candidate, at: number): boolean =>
    candidates
      .slice(0, at)
      .some((earlier) => !onlyConfirms(earlier) && earlier.lines[0] === one.lines[0] && isToTheLetter(earlier, one));
  return candidates
    .filter((one, at) => !onlyConfirms(one) && !isRepeat(one, at))
    .map((candidate) => {
      const place = front.pages.findIndex(({ layout }) => layout === candidate.page);
      const evidence: Evidence = {
        ...candidate.evidence,
        ...misreadingOf(candidate, front),
        ...supportFor(candidate, candidates),
        "place of its page": place,
        "page is dense": Number(front.pages[place]?.isDense ?? 0),
        "first page is dense": Number(front.pages[0]?.isDense ?? 0),
      };
      return { candidate, evidence };
    });
}

function supportFor(candidate: Candidate, candidates: Candidate[]): Evidence {
  const shares = new Map<string, number>();
  for (const other of candidates) {
    const voice = voiceOf(other, candidate);
    if (voice) shares.set(voice, Math.max(shares.get(voice) ?? 0, agreement(candidate, other)));
  }
  const support: Evidence = {
    "for: voices that agree": [...shares.values()].filter((share) => share >= SAME_VALUE).length,
  };
  for (const [voice, share] of shares) {
    support[`for: agrees with ${voice}`] = share;
    support[`against: differs from ${voice}`] = 1 - share;
  }
  return support;
}
