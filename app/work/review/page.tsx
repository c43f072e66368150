"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { ReviewQueue } from "../_editor/queue";

export default function Review(): ReactNode {
  return (
    <>
      <h1 className="unseen">Review</h1>
      <ReviewQueue collection={useSearchParams().get("collection")} />
    </>
  );
}
