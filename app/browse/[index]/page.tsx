import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { Index } from "@/_lib/generated/graphql";
import { askForPage, type PageProps, toSearchParams } from "@/_lib/server";
import { agentLink, labelOf, numberOf, searchLink } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { PageLink } from "@/_ui/links/page-link";
import { Empty } from "@/_ui/states";

const BROWSE = graphql(`
  query Browse($index: Index!, $from: String, $after: String, $collection: String) {
    browse(index: $index, from: $from, after: $after, collection: $collection, first: 150) {
      nodes {
        text
        count
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);

const INDEXES = new Map<string, Index>([
  ["creators", "CREATOR"],
  ["subjects", "SUBJECT"],
  ["publishers", "PUBLISHER"],
  ["years", "YEAR"],
]);

export const metadata: Metadata = { title: "Browse" };

export default async function Browse({ params, searchParams }: PageProps<"index">): Promise<ReactNode> {
  const { index: name } = await params;
  const index = INDEXES.get(name) ?? notFound();
  const { from, after, collection } = Object.fromEntries(toSearchParams(await searchParams));
  const { browse } = await askForPage(BROWSE, { index, from, after, collection });
  const within: Record<string, string> = collection ? { collection } : {};
  const here = (more: Record<string, string>): string => `?${new URLSearchParams({ ...within, ...more })}`;
  const linkOf = (text: string): string =>
    index === "CREATOR" && !collection ? agentLink(text) : searchLink({ ...within, [index.toLowerCase()]: text });
  return (
    <div className="stack">
      <h1>Browse{collection && ` in ${collection}`}</h1>
      <nav className="tabs plain" aria-label="Indexes">
        {[...INDEXES.keys()].map((other) => (
          <Link key={other} href={`/browse/${other}${here({})}`} aria-current={other === name ? "page" : undefined}>
            {labelOf(other)}
          </Link>
        ))}
      </nav>
      {index !== "YEAR" && (
        <nav className="row letters plain" aria-label="Letters">
          {"ABCDEFGHIJKLMNOPQRSTUVWXYZ".split("").map((letter) => (
            <Link key={letter} href={here({ from: letter })}>
              {letter}
            </Link>
          ))}
        </nav>
      )}
      {browse.nodes.length === 0 && <Empty title={`No ${name} here`}>Try an earlier letter, or another index.</Empty>}
      <ul className="index plain">
        {browse.nodes.map(({ text, count }) => (
          <li key={text}>
            <Link href={linkOf(text)}>{text}</Link>
            <span className="quiet">{numberOf(count)}</span>
          </li>
        ))}
      </ul>
      {browse.pageInfo.hasNextPage && browse.pageInfo.endCursor && (
        <nav aria-label="Pages">
          <PageLink href={here({ after: browse.pageInfo.endCursor })}>Next</PageLink>
        </nav>
      )}
    </div>
  );
}
