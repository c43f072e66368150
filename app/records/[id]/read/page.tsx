import "./reader.css";
import type { Metadata } from "next";
import { notFound, permanentRedirect } from "next/navigation";
import pdfjs from "pdfjs-dist/package.json";
import { cache, type ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { askForPage, type PageProps, toSearchParams } from "@/_lib/server";
import { titleOf } from "@/_ui/documents/shelf";
import { Link } from "@/_ui/links/nav-link";
import { Empty } from "@/_ui/states";
import { Reader } from "./reader";

const RECORD = graphql(`
  query ReaderPage($id: ID!) {
    record(id: $id) {
      ...Card
      files {
        ...ListedFile
      }
    }
  }
`);

const loadRecord = cache(async (id: string) => (await askForPage(RECORD, { id })).record);

export async function generateMetadata({ params }: PageProps<"id">): Promise<Metadata> {
  const record = await loadRecord((await params).id);
  // The record's own page is the one to be found.
  return record ? { title: titleOf(record), robots: { index: false } } : {};
}

export default async function ReaderPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const { id } = await params;
  const parameters = toSearchParams(await searchParams);
  const record = await loadRecord(id);
  if (!record) notFound();
  if (record.id !== id) permanentRedirect(`/records/${record.id}/read?${parameters}`);

  const wanted = parameters.get("file");
  const file = record.files.find((one) => (wanted ? one.id === wanted : one.main));
  // This is the page that offers to sign in, which may be all that is wanting.
  if (!file) notFound();
  if (!file.document.pageCount)
    return (
      <Empty title="This file has no pages to show" action={<Link href={`/records/${id}`}>Go to its record</Link>}>
        You can still <a href={file.url}>download it</a>.
      </Empty>
    );
  const title = file.main ? titleOf(record) : `${file.label ?? file.name} · ${titleOf(record)}`;
  return <Reader key={file.id} recordId={id} title={title} file={file} assets={`/pdfjs/${pdfjs.version}`} />;
}
