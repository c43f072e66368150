"use client";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { useIsAdmin, useQuery } from "@/_lib/hooks";
import { searchLink } from "@/_lib/words";
import { Form } from "@/_ui/forms/form";
import { Input, Select } from "@/_ui/forms/labelled";
import { Link } from "@/_ui/links/nav-link";
import { PageHead } from "@/_ui/page-head";
import { Waiting } from "@/_ui/states";
import { SAVE_ONTOLOGY } from "./save";

const ONTOLOGIES = graphql(`
  query Ontologies {
    ontologies {
      name
      version
      source
      automatic
    }
  }
`);

export default function Ontologies(): ReactNode {
  const router = useRouter();
  const isAdmin = useIsAdmin();
  const { data, error } = useQuery(ONTOLOGIES);
  if (!data) return <Waiting error={error} />;
  const { ontologies } = data;
  async function copy(value: (name: string) => string): Promise<void> {
    const name = value("name");
    if (ontologies.some((one) => one.name === name)) throw new Error(`There is already an ontology “${name}”.`);
    const original = ontologies.find((one) => one.name === value("from"));
    if (!original) throw new Error("Choose the ontology to copy.");
    await ask(SAVE_ONTOLOGY, { name, version: 0, automatic: false, source: original.source });
    router.push(`/work/ontologies/${name}`);
  }
  return (
    <>
      <PageHead title="Ontologies">
        Each says what the records of one kind of web listing contain, and how their values look. To teach a new one by
        pointing, <Link href="/work/imports">import a page</Link> and follow the link in its row.
      </PageHead>
      <ul className="tiles">
        {ontologies.map(({ name, version, source, automatic }) => (
          <li key={name} className="card stack tight">
            <h2 className="minor">
              {isAdmin ? (
                <Link className="plain" href={`/work/ontologies/${name}`}>
                  {name}
                </Link>
              ) : (
                name
              )}
            </h2>
            <p>{/^-- (.*?\.)/.exec(source)?.[1]}</p>
            <p className="quiet small">
              {version === 0 ? "As shipped" : `Version ${version}`} · {!automatic && "Only when named · "}
              <Link href={searchLink({ ontology: name, view: "table" })}>Its records</Link>
            </p>
          </li>
        ))}
      </ul>
      {isAdmin && (
        <Form submit="Start a new ontology" inRow onSubmit={copy}>
          <Input label="Name" name="name" placeholder="boat-ads" required />
          <Select label="As a copy of" name="from">
            {ontologies.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Form>
      )}
    </>
  );
}
