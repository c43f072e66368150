"use client";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { LIVE, useQuery } from "@/_lib/hooks";
import { counted, numberOf } from "@/_lib/words";
import { Cover } from "@/_ui/documents/cover";
import { ButtonLink, Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { PageHead } from "@/_ui/page-head";
import { Empty, Waiting } from "@/_ui/states";

const CLASSES = graphql(`
  query Classes($after: String) {
    classes(first: 48, after: $after) {
      nodes {
        id
        name
        size
        waiting
        taught
        templateOff
        drifted
        coverIds
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);

export default function Classes(): ReactNode {
  const { data, error } = useQuery(CLASSES, { after: useCursor() }, LIVE);
  return (
    <>
      <PageHead title="Classes">
        Documents whose title pages look alike. The largest untaught class comes first, since a correction helps most
        there.
      </PageHead>
      {!data && <Waiting error={error} />}
      {data?.classes.nodes.length === 0 && (
        <Empty title="No classes yet" action={<ButtonLink href="/work/imports">Import files</ButtonLink>}>
          One appears as soon as two title pages look alike.
        </Empty>
      )}
      <ul className="tiles plain">
        {data?.classes.nodes.map(({ id, name, size, waiting, taught, templateOff, drifted, coverIds }) => (
          <li key={id} className="card stack tight">
            <Link href={`/work/classes/${id}`}>
              <span className="fan">
                {coverIds.map((cover) => (
                  <Cover key={cover} id={cover} />
                ))}
              </span>
              <h2 className="clamp minor">{name}</h2>
            </Link>
            <p className="quiet small">
              {counted(size, "document")}{" "}
              {waiting > 0 && <span className="badge doubt">{numberOf(waiting)} to review</span>}{" "}
              {taught && <span className="badge good">Taught</span>}{" "}
              {templateOff && <span className="badge">Template off</span>}{" "}
              {drifted && <span className="badge doubt">Layout has drifted</span>}
            </p>
          </li>
        ))}
      </ul>
      <Pager paging={data?.classes.pageInfo} />
    </>
  );
}
