import type { ReactNode } from "react";
import type { Fields } from "@/_lib/definitions";
import { textsOf } from "@/_lib/fields";
import { libraryFields } from "@/_lib/server";
import { dateOf, searchLink } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { Table } from "@/_ui/table";
import type { FullRecord, ShownValue } from "./load";
import { AgentId, Name } from "./names";

const SHOWN_ABOVE = new Set(["title", "creator", "abstract"]);
const SEARCHED = new Set(["subject", "publisher", "series"]);

function Value({ field, value, fields }: { field: string; value: ShownValue; fields: Fields }): ReactNode {
  const { text, url, agent } = value;
  const { type } = fields.of(field);
  if (type === "NAME") return <Name value={value} />;
  if (SEARCHED.has(field)) return <Link href={searchLink({ [field]: text })}>{text}</Link>;
  const shown = type === "DATE" ? dateOf(text) : fields.shown(field, text);
  if (!url) return shown;
  if (agent)
    return (
      <>
        {shown}
        <AgentId name={text} url={url} isPerson={agent.kind === "PERSON"} />
      </>
    );
  return (
    <a href={url} rel="nofollow">
      {shown}
    </a>
  );
}

function Values({ field, values, fields }: { field: string; values: ShownValue[]; fields: Fields }): ReactNode {
  const isProse = fields.of(field).type === "PROSE";
  const Part = isProse ? "p" : "span";
  return values.map((value, at) => {
    const about = value.language ? fields.shown("language", value.language) : value.funder;
    return (
      <Part key={at}>
        {at > 0 && !isProse && "; "}
        <span lang={value.language ?? undefined}>
          <Value field={field} value={value} fields={fields} />
        </span>
        {about && <span className="quiet small"> ({about})</span>}
      </Part>
    );
  });
}

/** A field of an ontology that says nothing but what one of Dublin Core does. */
function isRepeated(record: FullRecord, name: string): boolean {
  const listed = record.sources.flatMap(({ ontologyFields }) => ontologyFields).find((field) => field.name === name);
  const isIn = (element: string): boolean =>
    textsOf(record, name).every((text) => textsOf(record, element).includes(text));
  return listed !== undefined && (listed.twin !== null || ["identifier", "relation"].some(isIn));
}

export async function Facts({ record }: { record: FullRecord }): Promise<ReactNode> {
  const fields = await libraryFields();
  return (
    <dl className="facts">
      {record.fields
        .filter(({ name, values }) => values.length > 0 && !SHOWN_ABOVE.has(name) && fields.of(name).type !== "RECORD")
        .filter(({ name }) => !isRepeated(record, name))
        .map(({ name, values }) => (
          <div key={name}>
            <dt>{fields.of(name).label}</dt>
            <dd>
              <Values field={name} values={values} fields={fields} />{" "}
              {!fields.of(name).public && <span className="badge">Internal</span>}
            </dd>
          </div>
        ))}
    </dl>
  );
}

export async function Origins({ record, open }: { record: FullRecord; open: boolean }): Promise<ReactNode> {
  const fields = await libraryFields();
  const hasPages = record.sources.some(({ kind }) => kind === "FILE");
  return (
    <details className="origins small" open={open}>
      <summary>Where these values came from</summary>
      <Table heads={["Field", "As printed", "Origin"]}>
        {record.fields.flatMap(({ name, values }) =>
          values.map(({ printed, rule, person, page, verified }, at) => (
            <tr key={`${name} ${at}`}>
              <td>{at === 0 && fields.of(name).label}</td>
              <td>
                <span className="clamp">{printed}</span>
              </td>
              <td>
                {page && hasPages && (
                  <>
                    <Link href={`?value=${name}.${at}`} scroll={false}>
                      Page {page}
                    </Link>
                    ,{" "}
                  </>
                )}
                {rule}
                {person && ` by ${person}`} {verified && <span className="badge good">Verified</span>}
              </td>
            </tr>
          )),
        )}
      </Table>
    </details>
  );
}
