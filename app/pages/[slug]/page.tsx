import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { askForPage, type PageProps } from "@/_lib/server";
import { Markdown } from "@/_ui/markdown";

const PAGE = graphql(`
  query OwnPage($slug: String!) {
    ownPage(slug: $slug) {
      title
      text
    }
  }
`);

const loadPage = cache(async (slug: string) => (await askForPage(PAGE, { slug })).ownPage);

export async function generateMetadata({ params }: PageProps<"slug">): Promise<Metadata> {
  return { title: (await loadPage((await params).slug))?.title };
}

export default async function OwnPage({ params }: PageProps<"slug">): Promise<ReactNode> {
  const page = (await loadPage((await params).slug)) ?? notFound();
  return (
    <article className="stack own-page">
      <h1>{page.title}</h1>
      <Markdown text={page.text} />
    </article>
  );
}
