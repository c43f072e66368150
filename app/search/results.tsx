import type { ReactNode } from "react";
import type { Fields } from "@/_lib/definitions";
import { hasRole } from "@/_lib/roles";
import { viewer } from "@/_lib/server";
import { capitalised, counted, labelOf, numberOf, searchLink } from "@/_lib/words";
import { titleOf } from "@/_ui/documents/shelf";
import { ExportLinks } from "@/_ui/links/export-links";
import { FeedLink } from "@/_ui/links/feed-link";
import { Link } from "@/_ui/links/nav-link";
import { Empty } from "@/_ui/states";
import { SaveSearch } from "@/lists/save-search";
import { BulkTools } from "./_bulk/bulk-tools";
import { TickBar, TickScope } from "./_bulk/ticks";
import { valueLabel } from "./_facets/facet-list";
import { Facets } from "./_facets/facets";
import { HitCovers, HitList, HitTable } from "./_hits/hits";
import { deferred, loadFacets, loadPages, type SearchAnswer } from "./load";
import { Paging } from "./paging";
import { Sorter } from "./sorter";
import { changed, ORDERS, PAGE_SIZES, parametersOf, type SearchState, toggled, VIEWS } from "./state";

interface ResultsProps {
  state: SearchState;
  answer: SearchAnswer;
  parameters: URLSearchParams;
  fields: Fields;
}

export async function Results({ state, answer, parameters, fields }: ResultsProps): Promise<ReactNode> {
  const { query, filters, chosen, sort, view } = state;
  const { hits, total, totalIsExact, limited } = answer.search;
  const naming = { collections: answer.collections.nodes, fields };
  const hasFacets = !limited && (total > 0 || chosen.length > 0);
  const hasPages = view === "list" && hits.some(({ passage }) => passage);
  const [{ me }, facets, pages] = await Promise.all([
    viewer(),
    hasFacets ? deferred(loadFacets(state, naming)) : { value: [] },
    hasPages ? deferred(loadPages(state, answer.page)) : { value: {} },
  ]);
  const found = `${totalIsExact ? "" : "about "}${counted(total, "record")}`;
  const sortedBy = sort && !ORDERS[sort] ? fields.of(sort.replace(/^-/, "")) : undefined;
  const shown = { hits, fields, isSignedIn: Boolean(me) };
  const isListingChosen = chosen.filter(({ facet }) => facet === "ontology").length === 1;
  const exported = parametersOf(state);
  return (
    <div className={hasFacets ? "results" : "results bare"}>
      {hasFacets && <Facets facets={facets} found={found} />}
      <section id="results" className="stack" aria-label="Results" tabIndex={-1}>
        <Notes state={state} answer={answer} isAdmin={me?.role === "ADMIN"} />
        <div className="row apart">
          <div className="row">
            <output>
              {capitalised(found)}
              {answer.page > 1 && <span className="quiet">, page {numberOf(answer.page)}</span>}
            </output>
            {chosen.map(({ facet, value }) => (
              <Link key={facet + value} className="button small" href={toggled(parameters, facet, value)}>
                {fields.of(facet).label}: {valueLabel(facet, value, naming)} <span aria-label="remove">×</span>
              </Link>
            ))}
          </div>
          <div className="row small views plain">
            {VIEWS.map((name) => (
              <Link key={name} href={changed(parameters, { view: name })} aria-current={name === view || undefined}>
                {labelOf(name)}
              </Link>
            ))}
            <Sorter
              sort={sort}
              field={sortedBy && { name: sortedBy.name, label: sortedBy.label }}
              hasQuery={query.trim() !== ""}
              facets={facets}
            />
            {me && <SaveSearch className="small" parameters={exported.toString()} />}
          </div>
        </div>
        <TickScope
          searchKey={JSON.stringify([query.trim(), filters])}
          onPage={hits.map(({ record }) => ({ id: record.id, title: titleOf(record) }))}
        >
          {hasRole(me, "CATALOGUER") && (
            <BulkTools search={{ query, filters }} total={total} totalIsExact={totalIsExact} />
          )}
          {me && <TickBar />}
          {hits.length === 0 && <NoHits state={state} page={answer.page} />}
          {hits.length > 0 && view === "list" && <HitList {...shown} pages={pages} />}
          {hits.length > 0 && view === "covers" && <HitCovers {...shown} />}
          {hits.length > 0 && view === "table" && <HitTable {...shown} isListingChosen={isListingChosen} />}
        </TickScope>
        <Paging answer={answer} pageSize={PAGE_SIZES[view]} parameters={parameters} />
        {total > 0 && <ExportLinks label="Export the whole search" parameters={exported} />}
        <p className="small">
          <FeedLink href={`/feed.atom?${exported}`} signedIn={Boolean(me)} />
        </p>
      </section>
    </div>
  );
}

/** Whatever makes these results other than what was asked for. */
function Notes({ state, answer, isAdmin }: Pick<ResultsProps, "state" | "answer"> & { isAdmin: boolean }): ReactNode {
  const { limited, notes, total } = answer.search;
  const isPastEnd = answer.page !== state.page && total > 0;
  const sentences = [
    ...notes,
    ...state.ignored.map((part) => `“${part}” in the address is no filter or order of this library, and was left out.`),
    ...(isPastEnd ? [`There is no page ${numberOf(state.page)}, so this is the last one.`] : []),
  ];
  return (
    <>
      {limited && (
        <p className="notice doubt small">
          Search is limited just now: spelling must be exact, and the full text is not searched.{" "}
          {isAdmin && <Link href="/work">See why</Link>}
        </p>
      )}
      {sentences.length > 0 && <output className="notice doubt small">{sentences.join("\n")}</output>}
    </>
  );
}

function NoHits({ state: { query, chosen }, page }: { state: SearchState; page: number }): ReactNode {
  if (page > 1) return <Empty title="No more records">The last ones are on an earlier page.</Empty>;
  return (
    <Empty
      title="Nothing found"
      action={chosen.length > 0 && <Link href={searchLink({ q: query })}>Search without the filters</Link>}
    >
      Try fewer words, or other ones.
    </Empty>
  );
}
