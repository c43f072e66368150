import { Fragment, type ReactNode, useEffect, useEffectEvent } from "react";
import { graphql } from "@/_lib/api";
import type { LessonQuery } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { counted } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { whyKeptOut } from "../classes/kept-out";

const LESSON = graphql(`
  query Lesson($id: ID!) {
    class(id: $id) {
      name
      learning
      lastAccepted
      lastSentBack
      lastChanged
      lastReadings {
        id
      }
      keptOut {
        ...KeptOut
      }
      waiting
    }
  }
`);

/** A sentence for each thing that reading the class again did. */
function gainsAndLosses({ lastAccepted, lastSentBack, lastChanged }: NonNullable<LessonQuery["class"]>): string[] {
  return [
    lastAccepted > 0 &&
      `${counted(lastAccepted, "more record")} of this class ${lastAccepted === 1 ? "is" : "are"} now accepted.`,
    lastSentBack > 0 && `${counted(lastSentBack, "record")} went back to review.`,
    lastChanged > 0 && `Values changed in ${counted(lastChanged, "record")}.`,
  ].filter((sentence) => sentence !== false);
}

/** Says what a correction achieved, once its class has learned from it. `after` tells one correction from the next. */
export function LessonNotice({
  classId,
  after,
  onLearned,
}: {
  classId: string;
  after: string;
  onLearned?(): void;
}): ReactNode {
  // `after` only makes the key new, so that each correction asks again.
  const variables = { id: classId, after };
  const taught = useQuery(LESSON, variables, {
    refreshInterval: (latest) => (latest?.class?.learning === false ? 0 : 250),
    revalidateOnFocus: false,
  }).data?.class;
  const learned = useEffectEvent(() => onLearned?.());
  const isDone = taught?.learning === false;
  useEffect(() => {
    if (isDone) learned();
  }, [isDone, after]);
  if (!taught || !isDone) return <output className="notice">Saved. Its class is learning from it…</output>;
  const { name, waiting, keptOut, lastReadings } = taught;
  const effects = gainsAndLosses(taught);
  const opening = keptOut ? `Saved. ${whyKeptOut(keptOut)}` : "Saved, and its class has learned from it.";
  return (
    <output className={keptOut || taught.lastSentBack > 0 ? "notice doubt" : "notice good"}>
      {[opening, ...effects].join(" ")}{" "}
      {lastReadings.map(({ id }, at) => (
        <Fragment key={id}>
          <Link href={`/work/history/${id}`}>{at === 0 ? "See what changed" : "And after that"}</Link>.{" "}
        </Fragment>
      ))}
      {waiting > 0 ? counted(waiting, "record") : "Nothing"} left to review in{" "}
      <Link href={`/work/classes/${classId}`}>{name}</Link>.
    </output>
  );
}
