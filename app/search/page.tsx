import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ApiError, graphql } from "@/_lib/api";
import { hasRole } from "@/_lib/roles";
import { askForPage, libraryFields, type PageProps, toSearchParams, viewer } from "@/_lib/server";
import { counted, labelOf } from "@/_lib/words";
import { ExportLinks } from "@/_ui/export-links";
import { Link } from "@/_ui/nav-link";
import { Shelf } from "@/_ui/shelf";
import { Empty } from "@/_ui/states";
import { BulkTools } from "./bulk-tools";
import { FieldForm, QueryBox, Sorter } from "./controls";
import { Facets, valueLabel } from "./facets";
import { HitList, HitTable } from "./hits";
import { changed, filtersOf, toggled } from "./state";

const SEARCH = graphql(`
  query Search($query: String, $filters: [FilterInput!], $sort: String, $first: Int!, $after: String) {
    search(query: $query, filters: $filters, sort: $sort, first: $first, after: $after, withFacets: true) {
      total
      next
      limited
      hits {
        words
        passage {
          documentId
          page
          text
        }
        record {
          ...Card
          state
          publisher
          identifiers
          abstract
          fields {
            name
            values {
              text
            }
          }
        }
      }
      facets {
        name
        min
        max
        values(first: 16) {
          value
          count
        }
      }
    }
    collections(first: 200) {
      nodes {
        slug
        name
      }
    }
  }
`);

const PAGE_SIZES: Record<string, number> = { list: 20, covers: 30, table: 50 };

export const metadata: Metadata = { title: "Search", robots: { index: false } };

export default async function SearchPage({ searchParams }: PageProps): Promise<ReactNode> {
  const parameters = toSearchParams(await searchParams);
  return (
    <div className="stack">
      <h1 className="unseen">Search</h1>
      <QueryBox />
      <ByField />
      <Results parameters={parameters} />
    </div>
  );
}

async function ByField(): Promise<ReactNode> {
  const { own } = await libraryFields();
  return <FieldForm own={own.map(({ name, label }) => ({ name, label }))} />;
}

async function Results({ parameters }: { parameters: URLSearchParams }): Promise<ReactNode> {
  const view = Object.keys(PAGE_SIZES).find((name) => name === parameters.get("view")) ?? "list";
  const pageSize = PAGE_SIZES[view]!;
  const page = Math.min(100_000, Math.max(1, parseInt(parameters.get("page") ?? "") || 1));
  const query = parameters.get("q") ?? "";
  const filters = filtersOf(parameters);
  const asking = askForPage(SEARCH, {
    query,
    filters,
    sort: parameters.get("sort"),
    first: pageSize,
    after: String((page - 1) * pageSize),
  });
  const [{ me }, fields, answer] = await Promise.all([
    viewer(),
    libraryFields(),
    asking.catch((error: unknown) => (error instanceof ApiError ? error : Promise.reject(error))),
  ]);
  if (answer instanceof ApiError)
    return (
      <Empty title="That search cannot be made" action={<Link href="/search">Start again</Link>}>
        {answer.message}
      </Empty>
    );

  const {
    search,
    collections: { nodes: collections },
  } = answer;
  const edits = hasRole(me, "CATALOGUER");
  const chosen = filters.flatMap(({ facet }) => parameters.getAll(facet).map((value) => ({ facet, value })));
  const exported = new URLSearchParams([["q", query], ...chosen.map(({ facet, value }) => [facet, value])]);
  if (parameters.get("sort")) exported.set("sort", parameters.get("sort")!);
  return (
    <div className={search.facets.length > 0 ? "results" : "results bare"}>
      <div className="stack">
        {search.limited && (
          <p className="notice doubt small">
            Search is limited just now: spelling must be exact, and the full text is not searched.{" "}
            {me?.role === "ADMIN" && <Link href="/work">See why</Link>}
          </p>
        )}
        <div className="row apart">
          <div className="row">
            <output>{counted(search.total, "record")}</output>
            {chosen.map(({ facet, value }) => (
              <Link key={facet + value} className="button small" href={toggled(parameters, facet, value)}>
                {fields.of(facet).label}: {valueLabel(facet, value, { collections, fields })}{" "}
                <span aria-label="remove">×</span>
              </Link>
            ))}
          </div>
          <div className="row small">
            {search.facets.length > 0 && (
              <a className="to-filters" href="#filters">
                Filters
              </a>
            )}
            {Object.keys(PAGE_SIZES).map((name) =>
              name === view ? (
                <b key={name}>{labelOf(name)}</b>
              ) : (
                <Link key={name} className="plain" href={changed(parameters, { view: name })}>
                  {labelOf(name)}
                </Link>
              ),
            )}
            <Sorter
              numbers={search.facets
                .filter(({ min }) => typeof min === "number")
                .map(({ name }) => ({ name, label: fields.of(name).label }))}
            />
          </div>
        </div>
        {edits && <BulkTools search={{ query, filters }} total={search.total} />}
        {search.hits.length === 0 && (
          <Empty
            title="Nothing found"
            action={
              chosen.length > 0 && (
                <Link href={changed(new URLSearchParams(), { q: query })}>Search without the filters</Link>
              )
            }
          >
            Try fewer words, or other ones.
          </Empty>
        )}
        {view === "list" && <HitList hits={search.hits} fields={fields} member={Boolean(me)} selectable={edits} />}
        {view === "covers" && <Shelf records={search.hits.map(({ record }) => record)} />}
        {view === "table" && search.hits.length > 0 && <HitTable hits={search.hits} fields={fields} />}
        <nav className="row apart" aria-label="Pages">
          <span>
            {page > 1 && (
              <Link className="button" href={changed(parameters, { page: String(page - 1) })}>
                Previous
              </Link>
            )}
          </span>
          {search.total > pageSize && (
            <span className="quiet small">
              Page {page} of {Math.ceil(search.total / pageSize)}
            </span>
          )}
          <span>
            {search.next && (
              <Link className="button" href={changed(parameters, { page: String(page + 1) })}>
                Next
              </Link>
            )}
          </span>
        </nav>
        {search.total > 0 && <ExportLinks label="Export these records" parameters={exported} />}
      </div>
      {search.facets.length > 0 && (
        <aside id="filters" className="stack facets" aria-label="Filters">
          <Facets facets={search.facets} parameters={parameters} collections={collections} fields={fields} />
        </aside>
      )}
    </div>
  );
}
