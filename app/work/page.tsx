"use client";
import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { graphql } from "@/_lib/api";
import { useIsAdmin, useQuery } from "@/_lib/hooks";
import { counted, numberOf, percent, timeOf } from "@/_lib/words";
import { ButtonLink, Link } from "@/_ui/links/nav-link";
import { Waiting } from "@/_ui/states";
import { Accuracy } from "./accuracy";
import { AXIS, TIP } from "./chart-look";
import { WaitingDepositsNotice } from "./deposits/notice";

const HEALTH = graphql(`
  query Health($admin: Boolean!) {
    status {
      records
      needsReview
      failed
      pending
      background
      unindexed
      database
      search
      searchAdvice
    }
    visits @include(if: $admin) {
      agent
      at
    }
  }
`);
const SCORES = graphql(`
  query Scores {
    evaluation {
      records
      unaided
      fields {
        field
        records
        byValue {
          precision
          recall
        }
      }
      coverage {
        documents
        classes
      }
    }
  }
`);

export default function Overview(): ReactNode {
  const { data, error } = useQuery(HEALTH, { admin: useIsAdmin() }, { refreshInterval: 5000 });
  const evaluation = useQuery(SCORES, {}, { revalidateOnFocus: false }).data?.evaluation;
  if (!data) return <Waiting error={error} />;
  const { status, visits } = data;
  const figures = {
    Records: numberOf(status.records),
    "Catalogued without a person": percent(evaluation?.unaided),
    "Waiting for review": numberOf(status.needsReview),
    "Files that failed": numberOf(status.failed),
  };
  return (
    <>
      <div className="row apart">
        <h1>Overview</h1>
        <p className="row">
          <ButtonLink href="/work/records/new">New record</ButtonLink>
          <Link className="button primary" href={status.needsReview > 0 ? "/work/review" : "/work/imports"}>
            {status.needsReview > 0 ? "Start reviewing" : "Import files"}
          </Link>
        </p>
      </div>
      <WaitingDepositsNotice />
      <dl className="figures">
        {Object.entries(figures).map(([label, figure]) => (
          <div key={label} className="card">
            <dt className="quiet small">{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <div className="columns">
        <Accuracy evaluation={evaluation} />
        <section className="card stack">
          <h2>Class growth</h2>
          <p className="quiet small">
            How many classes hold three quarters of the documents, as the library grows. The flatter it is, the further
            teaching goes.
          </p>
          {evaluation && evaluation.coverage.length > 1 && (
            <ResponsiveContainer height={230}>
              <LineChart data={evaluation.coverage} title="Classes by number of documents">
                <CartesianGrid vertical={false} stroke="var(--rule)" />
                <XAxis dataKey="documents" type="number" {...AXIS} />
                <YAxis width={44} allowDecimals={false} {...AXIS} />
                <Tooltip {...TIP} />
                <Line dataKey="classes" stroke="var(--accent)" strokeWidth={2} isAnimationActive={false} />
              </LineChart>
            </ResponsiveContainer>
          )}
        </section>
      </div>
      <section className="card stack">
        <h2>Health</h2>
        <dl className="facts">
          <dt>Jobs</dt>
          <dd>
            {numberOf(status.pending)} waiting, and {numberOf(status.background)} for covers and full text
          </dd>
          <dt>Search</dt>
          <dd>
            {status.searchAdvice ? (
              <span className="notice doubt">
                {status.search !== "meilisearch" && "Limited. "}
                {status.searchAdvice}
              </span>
            ) : (
              `Meilisearch, ${status.unindexed > 0 ? `${counted(status.unindexed, "change")} behind` : "up to date"}`
            )}
          </dd>
          <dt>Database</dt>
          <dd>{status.database === "pglite" ? "PGlite, in the data folder" : "PostgreSQL"}</dd>
          {visits && (
            <>
              <dt>Last harvested</dt>
              <dd>{visits[0] ? `${timeOf(visits[0].at)}, by ${visits[0].agent}` : "Never"}</dd>
            </>
          )}
        </dl>
      </section>
    </>
  );
}
