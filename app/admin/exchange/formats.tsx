import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { useFields } from "@/_lib/use-fields";
import { counted } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";

const FORMATS = graphql(`
  query OaiFormats {
    oaiFormats {
      prefix
      demands
      thesesOnly
      unfitCount
    }
  }
`);
const UNFIT = graphql(`
  query UnfitRecords($prefix: String!, $after: String) {
    unfitRecords(prefix: $prefix, after: $after) {
      nodes {
        id
        title
        lacks
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);

function FieldNames({ names }: { names: string[] }): ReactNode {
  const fields = useFields();
  return names.map((name) => fields.of(name).label.toLowerCase()).join(", ");
}

function Unfit({ prefix }: { prefix: string }): ReactNode {
  const after = useCursor();
  const { data, error } = useQuery(UNFIT, { prefix, after });
  const section = useRef<HTMLElement>(null);
  const shown = data && `${prefix} ${after}`;
  // The list is far down the page, and a link to another stretch of it goes to the top.
  useEffect(() => {
    if (shown) section.current?.scrollIntoView();
  }, [shown]);
  if (!data) return <Waiting error={error} />;
  const { nodes, pageInfo } = data.unfitRecords;
  return (
    <section className="stack" ref={section}>
      <h3>Records that {prefix} cannot carry</h3>
      {nodes.length === 0 ? (
        <p className="quiet">There are none.</p>
      ) : (
        <Table heads={["Record", "Lacks"]}>
          {nodes.map(({ id, title, lacks }) => (
            <tr key={id}>
              <td>
                <Link href={`/work/records/${id}`}>{title ?? "Untitled"}</Link>
              </td>
              <td>
                <FieldNames names={lacks} />
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={pageInfo} />
    </section>
  );
}

/** What each format of OAI-PMH carries, and the records that the chosen one has to leave out. */
export function Formats({ oaiUrl }: { oaiUrl: string }): ReactNode {
  const { data, error } = useQuery(FORMATS, {});
  const chosen = useSearchParams().get("format");
  if (!data) return <Waiting error={error} />;
  return (
    <>
      <h2>Formats</h2>
      <Table heads={["Format", "Carries", "Left out"]}>
        {data.oaiFormats.map(({ prefix, demands, thesesOnly, unfitCount }) => (
          <tr key={prefix}>
            <td>
              <a href={`${oaiUrl}?verb=ListRecords&metadataPrefix=${prefix}`}>{prefix}</a>
            </td>
            <td>
              {demands.length === 0 ? "Every record" : `${thesesOnly ? "Theses" : "Records"} with `}
              <FieldNames names={demands} />
            </td>
            <td>
              {unfitCount === 0 ? (
                "None"
              ) : (
                <Link href={`?format=${prefix}`} scroll={false}>
                  {counted(unfitCount, "record")}
                </Link>
              )}
            </td>
          </tr>
        ))}
      </Table>
      {chosen && <Unfit prefix={chosen} />}
    </>
  );
}
