"use client";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { ActionButton } from "./forms/form";

const LOAD = graphql(`
  mutation LoadSamples {
    loadSamples {
      id
    }
  }
`);

export function LoadSamples(): ReactNode {
  const router = useRouter();
  return (
    <ActionButton onClick={async () => router.push(`/work/imports/${(await ask(LOAD)).loadSamples.id}`)}>
      Load the samples
    </ActionButton>
  );
}
