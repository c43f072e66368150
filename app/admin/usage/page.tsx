"use client";
import { sumBy } from "es-toolkit";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { graphql } from "@/_lib/api";
import type { UsageReportQuery } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { counted, dateOf, numberOf } from "@/_lib/words";
import { COLLECTION_NAMES } from "@/_ui/forms/collection-select";
import { Input, Options, Select } from "@/_ui/forms/labelled";
import { ButtonLink, Link } from "@/_ui/links/nav-link";
import { PageHead } from "@/_ui/page-head";
import { Empty, Failure, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { UsageChart } from "./chart";

const REPORT = graphql(`
  query UsageReport($from: String, $to: String, $collection: String) {
    usage(from: $from, to: $to, collection: $collection) {
      months {
        month
        views
        downloads
      }
      collections {
        slug
        name
        views
        downloads
      }
      records(first: 20) {
        record {
          id
          title
        }
        views
        downloads
      }
    }
  }
`);

type Filter = Partial<Record<"from" | "to" | "collection", string>>;
type Report = UsageReportQuery["usage"];

const SHEETS = {
  month: "By month",
  collection: "By collection",
  record: "By record",
  "month,collection,record": "By all three",
};

export default function Usage(): ReactNode {
  const parameters = [...useSearchParams()].filter(([name, value]) => value && /^(from|to|collection)$/.test(name));
  const filter: Filter = Object.fromEntries(parameters);
  const { data, error } = useQuery(REPORT, filter);
  const months = data?.usage.months;
  return (
    <>
      <PageHead title="Use">
        How often people opened a record’s page or fetched its files. Robots and double clicks are left out, and no
        addresses are stored.
      </PageHead>
      <Period filter={{ from: months?.[0]?.month, to: months?.at(-1)?.month, ...filter }} />
      {data ? <Figures report={data.usage} filter={filter} /> : error ? <Failure error={error.message} /> : <Waiting />}
    </>
  );
}

/** A plain form, so that each report has an address. */
function Period({ filter }: { filter: Filter }): ReactNode {
  const collections = useQuery(COLLECTION_NAMES).data?.collections.nodes;
  const [year] = useState(() => new Date().getUTCFullYear());
  return (
    <form key={JSON.stringify([filter, collections?.length])} className="row ends">
      <Input label="From" name="from" type="month" placeholder={`${year}-01`} defaultValue={filter.from} />
      <Input label="To" name="to" type="month" placeholder={`${year}-12`} defaultValue={filter.to} />
      <Select label="Collection" name="collection" defaultValue={filter.collection}>
        <option value="">All collections</option>
        <Options of={collections?.map(({ slug, name }) => [slug, name])} />
      </Select>
      <button className="primary">Show</button>
      {[year - 1, year].map((one) => (
        <ButtonLink key={one} href={`?${new URLSearchParams({ ...filter, from: `${one}-01`, to: `${one}-12` })}`}>
          {one}
        </ButtonLink>
      ))}
    </form>
  );
}

function Figures({ report: { months, collections, records }, filter }: { report: Report; filter: Filter }): ReactNode {
  const total = (kind: "views" | "downloads"): number => sumBy(months, (month) => month[kind]);
  if (records.length === 0)
    return <Empty title="Nothing was used in these months">Choose others, or come back when people have read.</Empty>;
  return (
    <>
      <section className="card stack">
        <h2>
          {counted(total("views"), "view")} and {counted(total("downloads"), "download")}
        </h2>
        <UsageChart months={months} />
        <details>
          <summary className="small">As a table</summary>
          <Counts of="Month" rows={months} name={({ month }) => dateOf(month)} />
        </details>
        <p className="row small">
          <span className="quiet">As CSV:</span>
          {Object.entries(SHEETS).map(([by, label]) => (
            <a key={by} href={`/usage.csv?${new URLSearchParams({ ...filter, by })}`} download>
              {label}
            </a>
          ))}
        </p>
      </section>
      <div className="columns">
        <section className="card stack">
          <h2>The most used records</h2>
          <Counts
            of="Record"
            rows={records}
            name={({ record }) =>
              record ? <Link href={`/records/${record.id}`}>{record.title ?? "Untitled"}</Link> : "A deleted record"
            }
          />
        </section>
        <section className="card stack">
          <h2>Collections</h2>
          <Counts
            of="Collection"
            rows={collections}
            name={({ slug, name }) =>
              slug ? <Link href={`?${new URLSearchParams({ ...filter, collection: slug })}`}>{name}</Link> : name
            }
          />
        </section>
      </div>
    </>
  );
}

function Counts<Row extends { views: number; downloads: number }>(props: {
  of: string;
  rows: Row[];
  name(row: Row): ReactNode;
}): ReactNode {
  return (
    <Table heads={[props.of, "Views", "Downloads"]} wide>
      {props.rows.map((row, at) => (
        <tr key={at}>
          <td>{props.name(row)}</td>
          <td>{numberOf(row.views)}</td>
          <td>{numberOf(row.downloads)}</td>
        </tr>
      ))}
    </Table>
  );
}
