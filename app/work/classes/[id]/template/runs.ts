import type { NonEmpty } from "../../../../../common/non-empty";

interface Version {
  rulesDigest: string;
  learned: boolean;
  live: boolean;
  objections: unknown[];
}

/** Puts together the learned versions that follow each other with the same rules. The live one always leads its run. */
export function runsOf<Item extends Version>(newestFirst: Item[]): NonEmpty<Item>[] {
  const runs: NonEmpty<Item>[] = [];
  for (const version of newestFirst) {
    const run = runs.at(-1);
    if (run && !version.live && isAlike(run[0], version)) run.push(version);
    else runs.push([version]);
  }
  return runs;
}

function isAlike(one: Version, other: Version): boolean {
  const isHeldBack = ({ objections }: Version): boolean => objections.length > 0;
  return one.learned && other.learned && one.rulesDigest === other.rulesDigest && isHeldBack(one) === isHeldBack(other);
}
