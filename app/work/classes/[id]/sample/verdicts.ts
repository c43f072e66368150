import { useState } from "react";
import { tabStore, useStore } from "@/_lib/store";

/** It names its record, since the sample may be drawn again with other members. */
export interface Verdict {
  id: string;
  title: string | null | undefined;
  isRight: boolean;
  /** The values that were judged. */
  values: string;
}

/** By class. */
const CHECKS = tabStore<{ seed: string; verdicts: Verdict[] }>("sample checks");

interface SampleCheck {
  seed: string;
  /** In the order given. */
  verdicts: Verdict[];
  setVerdicts(verdicts: Verdict[]): void;
}

/** How far the check of a class has got. It outlasts the page, until no verdict is left. */
export function useCheck(classId: string): SampleCheck {
  const check = useStore(CHECKS)[classId];
  const [seed] = useState(() => CHECKS.all()[classId]?.seed ?? String(Math.random()));
  return {
    seed,
    verdicts: check?.verdicts ?? [],
    setVerdicts: (verdicts) => CHECKS.set(classId, verdicts.length > 0 ? { seed, verdicts } : undefined),
  };
}
