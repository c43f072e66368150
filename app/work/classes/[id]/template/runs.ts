import type { VersionFragment } from "@/_lib/generated/graphql";
import type { NonEmpty } from "../../../../../common/non-empty";

/** Puts together the learned versions that follow each other with the same rules. The live one always leads its run. */
export function runsOf(newestFirst: VersionFragment[]): NonEmpty<VersionFragment>[] {
  const runs: NonEmpty<VersionFragment>[] = [];
  for (const version of newestFirst) {
    const run = runs.at(-1);
    if (run && !version.live && isAlike(run[0], version)) run.push(version);
    else runs.push([version]);
  }
  return runs;
}

function isAlike(one: VersionFragment, other: VersionFragment): boolean {
  const isHeldBack = ({ objections }: VersionFragment): boolean => objections.length > 0;
  return one.learned && other.learned && one.rulesDigest === other.rulesDigest && isHeldBack(one) === isHeldBack(other);
}
