"use client";
import { type ReactNode, useState } from "react";
import { readerLink } from "@/_lib/reader-link";
import { numberOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { TextButton } from "@/_ui/text-button";
import { type Later, useLater } from "../later";
import type { FoundPages, PagesByRecord } from "./found-pages";

/** As many as fit on one line of a phone. */
const SHOWN = 5;

interface Marking {
  recordId: string;
  terms: string[];
}

interface HitPagesProps extends Marking {
  passage: { documentId: string; page: number };
  found: Later<PagesByRecord>;
}

/** The pages on which a hit matches. Its passage's page stands for them until they have come. */
export function HitPages({ passage, found, ...marking }: HitPagesProps): ReactNode {
  const { value, isWaiting } = useLater(found);
  const files = (!isWaiting && value?.[marking.recordId]) || [];
  const shown = files.length > 0 ? files : [{ documentId: passage.documentId, pages: [passage.page] }];
  return shown.map((file) => <FilePages key={file.documentId} {...file} {...marking} passage={passage} />);
}

function FilePages({ name, pages, passage, ...place }: FoundPages & Omit<HitPagesProps, "found">): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  const quoted = passage.documentId === place.documentId ? passage.page : undefined;
  const few = pages.filter((page, at) => at < SHOWN || page === quoted);
  return (
    <p className="found-pages small">
      <span className="quiet">
        {name && `${name}: `}
        {pages.length > 1 ? "Pages" : "Page"}
      </span>
      {(isWhole ? pages : few).map((page) => (
        <Link
          key={page}
          href={readerLink({ ...place, page })}
          aria-label={`Page ${page}`}
          className={page === quoted ? "quoted" : undefined}
        >
          {page}
        </Link>
      ))}
      {pages.length > few.length && (
        <TextButton aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? "fewer" : `${numberOf(pages.length - few.length)} more`}
        </TextButton>
      )}
    </p>
  );
}
