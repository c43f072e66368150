import type { ReactNode } from "react";
import type { Fields } from "@/_lib/definitions";
import type { CardFragment } from "@/_lib/generated/graphql";
import { bylineOf, dateOf } from "@/_lib/words";
import { Cover } from "@/_ui/documents/cover";
import { Shelf, titleOf } from "@/_ui/documents/shelf";
import { Link } from "@/_ui/links/nav-link";
import { Marked } from "@/_ui/marked";
import { StateBadge } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { Tick } from "../_bulk/ticks";
import type { Later } from "../later";
import type { Hit } from "../load";
import type { PagesByRecord } from "./found-pages";
import { columnsOf } from "./hit-columns";
import { HitPages } from "./hit-pages";
import { detailsOf, linkTo, listed, typedFieldsOf } from "./hit-values";

interface HitsProps {
  hits: Hit[];
  fields: Fields;
  isSignedIn: boolean;
}

const tickOf = (record: CardFragment): ReactNode => <Tick id={record.id} title={titleOf(record)} />;

export function HitList({ hits, fields, isSignedIn, pages }: HitsProps & { pages: Later<PagesByRecord> }): ReactNode {
  return (
    <ol>
      {hits.map((hit) => {
        const { record, terms, passage } = hit;
        const typed = record.creators.length > 0 ? [] : typedFieldsOf(record);
        const facts = [
          record.date && dateOf(record.date),
          record.publisher,
          listed(record, "source"),
          record.identifiers[0],
        ]
          .filter(Boolean)
          .join(" · ");
        const summary = record.abstract?.slice(0, 400) ?? detailsOf(record, typed, fields);
        return (
          <li key={record.id} className="hit">
            {isSignedIn && tickOf(record)}
            <Link className="thumb plain" href={linkTo(hit)} tabIndex={-1} aria-hidden>
              <Cover id={record.document?.id} title={record.title} />
            </Link>
            <div className="stack tight">
              <h2>
                <Link className="plain" href={linkTo(hit)}>
                  <Marked text={titleOf(record)} words={terms} />
                </Link>
              </h2>
              {record.creators.length > 0 && (
                <p>
                  <Marked text={bylineOf(record.creators)} words={terms} />
                </p>
              )}
              <p className="quiet small">
                <Marked text={facts} words={terms} />{" "}
                {isSignedIn && record.state === "NEEDS_REVIEW" && <StateBadge state={record.state} />}
              </p>
              {passage ? (
                <>
                  <p className="passage">
                    <Marked text={passage.text} words={terms} />
                  </p>
                  <HitPages recordId={record.id} terms={terms} passage={passage} found={pages} />
                </>
              ) : (
                summary && (
                  <p className="quiet small clamp">
                    <Marked text={summary} words={terms} />
                  </p>
                )
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

export function HitCovers({ hits, isSignedIn }: HitsProps): ReactNode {
  return <Shelf records={hits.map(({ record }) => record)} under={isSignedIn ? tickOf : undefined} />;
}

export function HitTable({
  hits,
  fields,
  isSignedIn,
  isListingChosen,
}: HitsProps & { isListingChosen: boolean }): ReactNode {
  const columns = columnsOf(
    hits.map(({ record }) => record),
    fields,
    isListingChosen,
  );
  return (
    <div className="hit-table small">
      <Table wide heads={["Title", ...columns.map(({ label }) => label)]}>
        {hits.map((hit) => (
          <tr key={hit.record.id}>
            <td>
              <div className="check">
                {isSignedIn && tickOf(hit.record)}
                <Link href={linkTo(hit)}>
                  <Marked text={titleOf(hit.record)} words={hit.terms} />
                </Link>
              </div>
            </td>
            {columns.map(({ of }, at) => (
              <td key={at} title={of(hit.record)}>
                <div className="clamp">
                  <Marked text={of(hit.record)} words={hit.terms} />
                </div>
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}
