import { groupBy } from "es-toolkit";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { askForPage } from "@/_lib/server";
import { Link } from "@/_ui/links/nav-link";
import { Pager } from "@/_ui/links/pager";

const LINKS = graphql(`
  query RecordLinks($id: ID!, $after: String) {
    record(id: $id) {
      links(first: 50, after: $after) {
        nodes {
          label
          record {
            id
            title
            date
          }
        }
        pageInfo {
          ...Paging
        }
      }
    }
  }
`);

/** Above the facts, because a reader must not miss that a work has been replaced. */
export async function Links({ id, after }: { id: string; after: string | null }): Promise<ReactNode> {
  const links = (await askForPage(LINKS, { id, after })).record?.links;
  if (!links || (links.nodes.length === 0 && !after)) return null;
  return (
    <section className="card stack tight" aria-label="Linked records">
      <dl className="facts">
        {Object.entries(groupBy(links.nodes, ({ label }) => label)).map(([label, alike]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              {alike.map(({ record }) => (
                <p key={record.id}>
                  <Link href={`/records/${record.id}`}>{record.title ?? "Untitled"}</Link>
                  {record.date && <span className="quiet"> ({record.date.slice(0, 4)})</span>}
                </p>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <Pager paging={links.pageInfo} cursor="links" />
    </section>
  );
}
