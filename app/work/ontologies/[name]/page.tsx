"use client";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { LIVE, useQuery, useSettled } from "@/_lib/hooks";
import { timeOf } from "@/_lib/words";
import { CodeEditor } from "@/_ui/code/code-editor";
import { OpenFile, SaveFile } from "@/_ui/code/text-files";
import { TextStanding } from "@/_ui/code/text-standing";
import { useVersionedText } from "@/_ui/code/versioned-text";
import { ActionButton } from "@/_ui/forms/form";
import { Empty, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { SAVE_ONTOLOGY } from "../save";
import { Bench } from "./bench";
import { ONTOLOGY_LANGUAGE } from "./language";
import { Standing } from "./standing";

const ONTOLOGY = graphql(`
  query Ontology($name: String!) {
    ontology(name: $name) {
      source
      version
      shipped
      automatic
      versions {
        version
        source
        actor
        createdAt
      }
    }
  }
`);
const CHECK = graphql(`
  query CheckOntology($source: String!) {
    checkOntology(source: $source) {
      line
      column
      message
    }
  }
`);
const MEASURED = graphql(`
  query MeasuredOntology($name: String!) {
    measuredOntology(name: $name)
  }
`);

export default function OntologyPage(): ReactNode {
  const { name } = useParams<{ name: string }>();
  const { data, error } = useQuery(ONTOLOGY, { name }, LIVE);
  const askVersion = async (): Promise<number> => (await ask(ONTOLOGY, { name })).ontology?.version ?? 0;
  const text = useVersionedText(
    { name: `The ontology ${name}`, href: `/work/ontologies/${name}` },
    { version: data?.ontology?.version ?? 0, text: data?.ontology?.source, askVersion },
  );
  const { edited, edit: setEdited, save } = text;
  const source = edited ?? data?.ontology?.source;
  const settled = useSettled(source);
  const problems = useQuery(CHECK, settled ? { source: settled } : null, { keepPreviousData: true }).data
    ?.checkOntology;
  if (!data) return <Waiting error={error} />;
  if (!data.ontology || source === undefined)
    return <Empty title="There is no such ontology">Start one from a copy of another.</Empty>;
  const { version, versions } = data.ontology;
  return (
    <>
      <h1>{name}</h1>
      {!data.ontology.shipped && <Standing name={name} automatic={data.ontology.automatic} />}
      <div className="spread">
        <div className="stack">
          <CodeEditor
            label="Ontology"
            value={source}
            onChange={setEdited}
            language={ONTOLOGY_LANGUAGE}
            problems={problems}
          />
          <div className="row">
            <ActionButton
              className="primary"
              disabled={source === data.ontology.source || text.busy}
              onClick={() =>
                save(async (seen) => (await ask(SAVE_ONTOLOGY, { name, source, version: seen })).saveOntology.version)
              }
            >
              Save
            </ActionButton>
            <OpenFile label="Open a file" onText={setEdited} />
            <SaveFile name={`${name}.ontology`} text={source} />
            <ActionButton
              disabled={source !== data.ontology.source}
              onClick={async () => setEdited((await ask(MEASURED, { name })).measuredOntology)}
            >
              Recompute the averages
            </ActionButton>
          </div>
          <TextStanding text={text} />
          <p className="quiet small">A listing is read with the new version when it is next imported.</p>
          <Table heads={["Version", "By", ""]}>
            {versions.map((one) => (
              <tr key={one.version}>
                <td>{one.version === 0 ? "As shipped" : `Version ${one.version}`}</td>
                <td>
                  {one.actor}
                  {one.createdAt && `, ${timeOf(one.createdAt)}`}
                </td>
                <td>
                  {one.version === version ? (
                    <span className="badge good">Live</span>
                  ) : (
                    <ActionButton
                      className="small"
                      onClick={() => ask(SAVE_ONTOLOGY, { name, source: one.source, version })}
                    >
                      Go back to it
                    </ActionButton>
                  )}
                </td>
              </tr>
            ))}
          </Table>
        </div>
        <Bench name={name} source={problems?.length === 0 ? settled : undefined} />
      </div>
    </>
  );
}
