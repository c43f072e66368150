"use client";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import type { ListedFileFragment } from "@/_lib/generated/graphql";
import { useSettled } from "@/_lib/hooks";
import { pageAskedIn, queryWith } from "@/_lib/parameters";
import { counted } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { Failure } from "@/_ui/states";
import { Headings } from "./contents";
import { FindBox } from "./find-box";
import { PageCover } from "./page-cover";
import type { Outline } from "./pdfjs/open";
import { PageBox, Zoom } from "./toolbar";
import { useFind } from "./use-find";
import { useViewer } from "./use-viewer";

/** As in reader.css: here the contents cover the pages. */
const NARROW = "(max-width: 52rem)";

interface ReaderProps {
  recordId: string;
  title: string;
  file: ListedFileFragment;
  /** Where Recto serves pdfjs. */
  assets: string;
}

export function Reader({ recordId, title, file, assets }: ReaderProps): ReactNode {
  const { document } = file;
  const pageCount = document.pageCount ?? 1;
  const parameters = useSearchParams();
  const [asked] = useState(() => new URLSearchParams(parameters));
  const page = Math.min(pageCount, pageAskedIn(asked));
  const container = useRef<HTMLDivElement>(null);
  const { opened, view, outline, failure } = useViewer(container, { assets, documentId: document.id, page });
  const find = useFind({ documentId: document.id, pageCount, asked, opened, view });
  useAddress(view?.page, find.typed);
  const [showsContents, showContents] = useState(false);
  const goToHeading = useCallback(
    (heading: Outline[number]) => {
      opened?.goToHeading(heading);
      if (!matchMedia(NARROW).matches) return;
      showContents(false);
      opened?.focus();
    },
    [opened],
  );

  return (
    <div className="reader">
      <header className="small">
        <h1>
          <Link className="plain" href={`/records/${recordId}`} title="Go to the record">
            <span aria-hidden>← </span>
            <bdi>{title}</bdi>
          </Link>
        </h1>
        <a className="button" href={file.url} download>
          Download
        </a>
        <div className="tools">
          {outline && outline.length > 0 && (
            <button type="button" aria-expanded={showsContents} onClick={() => showContents(!showsContents)}>
              Contents
            </button>
          )}
          <PageBox opened={opened} view={view} last={pageCount} />
          <Zoom opened={opened} view={view} />
        </div>
        <FindBox find={find} onLeave={() => opened?.focus()} />
      </header>
      <div className="small">
        <Failure
          error={failure && `The document cannot be shown in full. ${failure}`}
          onRetry={() => reopenAt(view?.page ?? page)}
        />
        <Failure error={find.error && `Find failed. ${find.error.message}`} />
        {find.found && find.found.pagesRead < pageCount && (
          <p className="notice doubt">
            Recto is still reading this document. The count covers {counted(find.found.pagesRead, "page")} of{" "}
            {pageCount}.
          </p>
        )}
      </div>
      <div className="desk">
        {outline && showsContents && (
          <nav aria-label="Contents">
            <Headings outline={outline} onChoose={goToHeading} />
          </nav>
        )}
        <section aria-label="Pages">
          {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It is scrolled by keyboard. */}
          <div ref={container} className="pages" tabIndex={0}>
            <div className="pdfViewer" />
          </div>
          {!opened && !failure && <output className="quiet">Opening the document…</output>}
        </section>
      </div>
      {view?.near.map((near) =>
        createPortal(
          <PageCover document={document} page={near.page} rotation={view.rotation} find={find} />,
          near.cover,
          near.page,
        ),
      )}
    </div>
  );
}

/** Keeps the address at the page and the words that are shown, without adding to the history. */
function useAddress(shownPage: number | undefined, typedNow: string | undefined): void {
  const page = useSettled(shownPage);
  const typed = useSettled(typedNow);
  useEffect(() => {
    if (page === undefined) return;
    const query = queryWith(location.search, {
      page: String(page),
      find: typed,
      ...(typed !== undefined && { mark: null }),
    });
    if (query !== location.search) history.replaceState(null, "", query);
  }, [page, typed]);
}

/** The address follows the page only after a pause, so a plain reload might go back to an earlier one. */
function reopenAt(page: number): void {
  location.replace(queryWith(location.search, { page: String(page) }));
}
