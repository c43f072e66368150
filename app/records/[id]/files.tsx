import type { ReactNode } from "react";
import { closureOf, extentOf, opensInBrowser } from "@/_lib/files";
import type { ListedFileFragment } from "@/_lib/generated/graphql";
import { readerLink } from "@/_lib/reader-link";
import { dateOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import type { FullRecord } from "./load";
import { ReadLink } from "./read-link";

/** The file whose pages stand beside the record: the one that was asked for, or else the main one. */
export function shownFile({ files }: FullRecord, id: string | null | undefined): ListedFileFragment | undefined {
  const paged = files.filter(({ document }) => document.pageCount);
  return paged.find((file) => file.id === id) ?? paged.find(({ main }) => main);
}

function closureNote({ access, embargoedUntil, filesPublic }: FullRecord): string | undefined {
  if (!filesPublic) return "Its files are for members only.";
  if (embargoedUntil) return `Its main file is under embargo until ${dateOf(embargoedUntil)}.`;
  return access === "MEMBERS" ? "Its main file is for members only." : undefined;
}

/** The way to the main file, or why there is none. `children` are other buttons for the same row. */
export function MainFile({
  record,
  shownId,
  children,
}: {
  record: FullRecord;
  shownId: string | undefined;
  children: ReactNode;
}): ReactNode {
  const main = record.files.find((file) => file.main);
  const note = closureNote(record);
  return (
    <p className="row">
      {shownId && <ReadLink recordId={record.id} documentId={shownId} />}
      {main && (
        <a className={shownId ? "button" : "button primary"} href={main.url}>
          {opensInBrowser(main) ? "Open the original" : main.document.pageCount ? "Download the original" : "Download"}
        </a>
      )}
      {children}
      {main && <span className="quiet small">{extentOf(main)}</span>}
      {note && <span className="quiet small">{note}</span>}
    </p>
  );
}

/** Left out where the main file's button says it all. */
export function Files({ record, shownId }: { record: FullRecord; shownId: string | undefined }): ReactNode {
  if (record.files.every(({ main, label, document }) => main && !label && document.pageCount)) return null;
  return (
    <section className="stack tight">
      <h2 className="eyebrow">Files</h2>
      <ul className="stack tight">
        {record.files.map((file) => (
          <li key={file.id} className="row">
            <a href={file.url}>
              <bdi>{file.label ?? file.name}</bdi>
            </a>
            <span className="quiet small">
              {file.label && <bdi>{file.name}, </bdi>}
              {extentOf(file)}
            </span>
            {file.main && record.files.length > 1 && <span className="badge">Main file</span>}
            {!file.open && <span className="badge doubt">{closureOf(file, record.filesPublic)}</span>}
            {file.document.pageCount && (
              <Link className="small" href={readerLink({ recordId: record.id, documentId: file.id })}>
                Read<span className="unseen"> {file.label ?? file.name}</span>
              </Link>
            )}
            {file.document.pageCount && file.id !== shownId && (
              <Link className="small" href={`/records/${record.id}?file=${file.id}`}>
                Show its pages
              </Link>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
