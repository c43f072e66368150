import type { Metadata } from "next";
import { notFound, permanentRedirect } from "next/navigation";
import { Fragment, type ReactNode } from "react";
import { valuesOf } from "@/_lib/fields";
import { type PageProps, toSearchParams, viewer } from "@/_lib/server";
import { counted, listingLink } from "@/_lib/words";
import { Shelf, titleOf } from "@/_ui/documents/shelf";
import { ButtonLink, Link } from "@/_ui/links/nav-link";
import { Marked } from "@/_ui/marked";
import { StateBadge } from "@/_ui/states";
import { AddToList } from "@/lists/add-to-list";
import { AutoRefresh } from "./auto-refresh";
import { Cite } from "./cite";
import { Facts, Origins } from "./facts";
import { Files, MainFile, shownFile } from "./files";
import { Kept } from "./kept";
import { Links } from "./links";
import { type FullRecord, loadRecord } from "./load";
import { Byline } from "./names";
import { Viewer } from "./viewer";

export async function generateMetadata({ params }: PageProps<"id">): Promise<Metadata> {
  const record = await loadRecord((await params).id);
  if (!record) return {};
  const title = record.title ?? "Untitled";
  // A record that visitors cannot see is not for search engines, whoever is looking.
  if (!record.public) return { title, robots: { index: false } };
  const other: Record<string, string[]> = {};
  for (const { name, content } of record.metaTags) other[name] = [...(other[name] ?? []), content];
  return { title, description: record.abstract?.slice(0, 300), alternates: { canonical: record.url }, other };
}

export default async function RecordPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const { id } = await params;
  const [{ me }, record] = await Promise.all([viewer(), loadRecord(id)]);
  if (!record) notFound();
  if (record.id !== id) permanentRedirect(`/records/${record.id}`);

  const parameters = toSearchParams(await searchParams);
  const words = parameters.getAll("mark").filter(Boolean).slice(0, 20);
  const [field = "", place] = parameters.get("value")?.split(".") ?? [];
  const value = valuesOf(record, field)[Number(place)];
  const originId = record.sources.find((source) => source.id === value?.sourceId)?.document?.id;
  const shown = shownFile(record, originId ?? parameters.get("file"))?.document;
  // A value may have been read from a file that has since been replaced.
  const isOnShown = !value?.sourceId || originId === shown?.id;
  const edits = record.collection.right === "CATALOGUER";
  return (
    <article className="stack loose">
      {record.jsonLd && <script type="application/ld+json" dangerouslySetInnerHTML={{ __html: record.jsonLd }} />}
      {edits && <AutoRefresh id={record.id} version={record.version} />}
      <div className="spread">
        <div className="stack record">
          <p className="row">
            <Link className="eyebrow plain" href={`/collections/${record.collection.slug}`}>
              {record.collection.name}
            </Link>
            {me && <StateBadge state={record.state} />}
            {record.restriction && <span className="badge doubt">Marked “{record.restriction.slice(0, 40)}”</span>}
          </p>
          <h1 lang={valuesOf(record, "title")[0]?.language ?? undefined}>
            <Marked text={titleOf(record)} words={words} />
          </h1>
          <Byline creators={valuesOf(record, "creator")} />
          <MainFile record={record} shownId={shown?.id}>
            {edits && <ButtonLink href={`/work/records/${record.id}`}>Edit</ButtonLink>}
            {me && record.state !== "WITHDRAWN" && <AddToList recordIds={[record.id]} />}
          </MainFile>
          <Links id={record.id} after={parameters.get("links")} />
          {record.abstract && (
            <p className="prose" lang={valuesOf(record, "abstract")[0]?.language ?? undefined}>
              <Marked text={record.abstract} words={words} />
            </p>
          )}
          <Files record={record} shownId={shown?.id} />
          <Facts record={record} />
          <Cite id={record.id} citations={record.citations} />
          <Origins record={record} open={value !== undefined} />
          <Usage record={record} />
        </div>
        <div className="stays stack">
          {shown && (
            <Viewer
              document={shown}
              origin={isOnShown && value?.page && value.box ? { page: value.page, box: value.box } : undefined}
            />
          )}
          {record.sources
            .filter(({ kind }) => kind !== "FILE")
            .map((source) => (
              <Fragment key={source.id}>
                {source.kind !== "CATALOGUE" && <OtherSource recordId={record.id} source={source} words={words} />}
                {source.kind !== "LISTING" && <Kept recordId={record.id} sourceId={source.id} />}
              </Fragment>
            ))}
        </div>
      </div>
      {record.related.length > 0 && (
        <section className="stack">
          <h2>Related</h2>
          <Shelf records={record.related} />
        </section>
      )}
    </article>
  );
}

function Usage({ record: { usage, files } }: { record: FullRecord }): ReactNode {
  const hasDownloads = files.length > 0 || usage.downloads > 0;
  return (
    <p className="quiet small">
      {counted(usage.views, "view")}
      {hasDownloads && ` · ${counted(usage.downloads, "download")}`}
    </p>
  );
}

function OtherSource({
  recordId,
  source: { kind, text, address, gone, listingId },
  words,
}: {
  recordId: string;
  source: FullRecord["sources"][number];
  words: string[];
}): ReactNode {
  return (
    <section className="card stack">
      <h2 className="eyebrow">{kind === "HARVEST" ? "Harvested from" : "As its listing has it"}</h2>
      {text && (
        <p className="prose">
          <Marked text={text} words={words} />
        </p>
      )}
      {address && (
        <p className="small quiet">
          {/^https?:/.test(address) ? (
            <a href={address} rel="nofollow">
              {address}
            </a>
          ) : (
            address
          )}
        </p>
      )}
      {listingId && (
        <Link className="small" href={listingLink(listingId, { showing: recordId })}>
          See it on its page
        </Link>
      )}
      {gone && <p className="notice doubt">It is no longer on that page.</p>}
    </section>
  );
}
