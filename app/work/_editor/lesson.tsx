"use client";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { counted } from "@/_lib/words";

const LESSON = graphql(`
  query Lesson($id: ID!) {
    class(id: $id) {
      name
      learning
      lastAccepted
      waiting
    }
  }
`);

/** Says what a correction achieved, once its class has learned from it. `after` tells one correction from the next. */
export function Lesson({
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
  useEffect(() => void (isDone && learned()), [isDone, after]);
  if (!taught || !isDone) return <output className="notice">Saved. Its class is learning from it…</output>;
  const gain =
    taught.lastAccepted > 0
      ? `${counted(taught.lastAccepted, "more record")} of this class ${taught.lastAccepted === 1 ? "is" : "are"} now accepted.`
      : "Saved, and its class has learned from it.";
  return (
    <output className="notice good">
      {gain} {taught.waiting > 0 ? counted(taught.waiting, "record") : "Nothing"} left to review in <i>{taught.name}</i>
      .
    </output>
  );
}
