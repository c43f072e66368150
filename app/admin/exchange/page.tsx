"use client";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { counted, timeOf } from "@/_lib/words";
import { CollectionSelect } from "@/_ui/forms/collection-select";
import { ActionButton, Form } from "@/_ui/forms/form";
import { Check, Input, Options, Select } from "@/_ui/forms/labelled";
import { Link } from "@/_ui/links/nav-link";
import { Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { Formats } from "./formats";

const EXCHANGE = graphql(`
  query Exchange {
    library {
      name
      adminEmail
      oaiName
      oaiUrl
      oaiWarnings
    }
    visits {
      agent
      query
      at
    }
    harvests {
      id
      url
      set
      everyHours
      format
      fetchFiles
      import {
        id
      }
      running
      startedAt
      received
      failure
      collection {
        slug
        name
      }
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateLibrary($name: String, $adminEmail: String) {
    updateLibrary(name: $name, adminEmail: $adminEmail) {
      name
    }
  }
`);
const START = graphql(`
  mutation StartHarvest(
    $url: String!
    $collection: String!
    $set: String
    $everyHours: Int
    $format: String
    $fetchFiles: Boolean
  ) {
    startHarvest(
      url: $url
      collection: $collection
      set: $set
      everyHours: $everyHours
      format: $format
      fetchFiles: $fetchFiles
    ) {
      id
    }
  }
`);
const REMOVE = graphql(`
  mutation RemoveHarvest($id: ID!) {
    removeHarvest(id: $id)
  }
`);

const FORMATS: Record<string, string> = {
  best: "The richest offered",
  mods: "MODS",
  marcxml: "MARCXML",
  oai_dc: "Dublin Core",
};

export default function Exchange(): ReactNode {
  const router = useRouter();
  const { data, error } = useQuery(EXCHANGE, {}, { refreshInterval: 2000 });
  if (!data) return <Waiting error={error} />;
  const { library, visits, harvests } = data;
  return (
    <>
      <h1>Library and exchange</h1>
      <div className="columns">
        <section className="card stack">
          <h2>This library</h2>
          <Form
            submit="Save"
            done="Saved."
            onSubmit={(value) =>
              ask(UPDATE, { name: value("name"), adminEmail: value("email") }).then(() => router.refresh())
            }
          >
            <Input label="Name" name="name" defaultValue={library.name} required />
            <Input
              label="Contact address"
              hint="Harvesters see it."
              name="email"
              type="email"
              defaultValue={library.adminEmail ?? ""}
              required
            />
          </Form>
          <p className="small">
            <a href="/backup" download>
              Download a backup
            </a>{" "}
            of everything, or run <code>recto backup</code>.
          </p>
        </section>
        <section className="card stack">
          <h2>For harvesters</h2>
          <dl className="facts">
            <dt>Base URL</dt>
            <dd>
              <a href={`${library.oaiUrl}?verb=Identify`}>{library.oaiUrl}</a>
            </dd>
            <dt>Identifiers</dt>
            <dd>oai:{library.oaiName}:…</dd>
          </dl>
          {library.oaiWarnings.map((warning) => (
            <p key={warning} className="notice doubt small">
              {warning}
            </p>
          ))}
          <h3>Recent harvesters</h3>
          {visits.length === 0 && <p className="quiet">Nobody has harvested this library yet.</p>}
          {visits.map(({ agent, query, at }) => (
            <p key={agent} className="small">
              {timeOf(at)}, {agent}
              <br />
              <code className="quiet">{query}</code>
            </p>
          ))}
        </section>
      </div>
      <Formats oaiUrl={library.oaiUrl} />
      <h2>Harvest other repositories</h2>
      <Form
        submit="Harvest"
        inRow
        onSubmit={(value) =>
          ask(START, {
            url: value("url"),
            set: value("set") || null,
            collection: value("collection"),
            everyHours: Number(value("every")),
            format: value("format"),
            fetchFiles: Boolean(value("fetchFiles")),
          })
        }
      >
        <Input label="OAI-PMH base URL" name="url" type="url" required />
        <Input label="Set, if only one" name="set" />
        <CollectionSelect />
        <Select label="Again" name="every" defaultValue={24}>
          <option value={0}>Only when asked</option>
          <option value={24}>Daily</option>
          <option value={168}>Weekly</option>
        </Select>
        <Select label="Format" name="format">
          <Options of={Object.entries(FORMATS)} />
        </Select>
        <Check label="Fetch the PDFs of open items" name="fetchFiles" />
      </Form>
      {harvests.length > 0 && (
        <Table heads={["Repository", "Into", "Takes", "Last run", ""]}>
          {harvests.map(({ id, url, set, collection, everyHours, running, startedAt, received, failure, ...takes }) => (
            <tr key={id}>
              <td>
                {url} {set && <span className="badge">{set}</span>}{" "}
                {everyHours && <span className="quiet small">every {counted(everyHours, "hour")}</span>}
              </td>
              <td>{collection.name}</td>
              <td>
                {FORMATS[takes.format]}
                {takes.fetchFiles && ", with PDFs"}{" "}
                {takes.import && (
                  <Link className="small" href={`/work/imports/${takes.import.id}`}>
                    See the files
                  </Link>
                )}
              </td>
              <td>
                {running ? "Running" : startedAt && timeOf(startedAt)}: {counted(received, "record")}{" "}
                {failure && <p className="notice failure small">{failure}</p>}
              </td>
              <td>
                <div className="row">
                  <ActionButton
                    className="small"
                    disabled={running}
                    onClick={() => ask(START, { url, set, collection: collection.slug })}
                  >
                    Run now
                  </ActionButton>
                  <ActionButton className="small danger" onClick={() => ask(REMOVE, { id })}>
                    Remove
                  </ActionButton>
                </div>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}
