"use client";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { FIELDS, isTypedField, linesOf } from "@/_lib/fields";
import type { CollectionSettingsQuery } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { counted, labelOf, searchLink } from "@/_lib/words";
import { Act, Form } from "@/_ui/form";
import { Check, Input, Labelled } from "@/_ui/labelled";
import { Link } from "@/_ui/nav-link";
import { NewCollection } from "@/_ui/new-collection";
import { Waiting } from "@/_ui/states";

const COLLECTIONS = graphql(`
  query CollectionSettings {
    collections(first: 200) {
      nodes {
        slug
        name
        description
        public
        threshold
        requiredFields
        sharesHarvested
        recordCount
        defaults {
          name
          values
        }
      }
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateCollection($slug: String!, $input: CollectionInput!) {
    updateCollection(slug: $slug, input: $input) {
      slug
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteCollection($slug: String!) {
    deleteCollection(slug: $slug)
  }
`);

const DEFAULTED = ["publisher", "type", "language", "rights", "subject"];

export default function Collections(): ReactNode {
  const { data, error } = useQuery(COLLECTIONS);
  return (
    <>
      <h1>Collections</h1>
      <NewCollection />
      {data ? (
        data.collections.nodes.map((collection) => <Settings key={collection.slug} collection={collection} />)
      ) : (
        <Waiting error={error} />
      )}
    </>
  );
}

function Settings({ collection }: { collection: CollectionSettingsQuery["collections"]["nodes"][number] }): ReactNode {
  const { slug, name, recordCount } = collection;
  const [saved, setSaved] = useState(false);
  const defaulted = [...new Set([...DEFAULTED, ...collection.defaults.map((one) => one.name)])];
  async function save(value: (name: string) => string): Promise<void> {
    const defaults = defaulted.map((field) => ({ name: field, values: linesOf(value(`default ${field}`)) }));
    const input = {
      name: value("name"),
      description: value("description"),
      public: Boolean(value("public")),
      sharesHarvested: Boolean(value("shares")),
      threshold: Number(value("threshold")) / 100,
      requiredFields: [
        ...FIELDS.filter((field) => value(`requires ${field}`)),
        ...value("requires others")
          .split(/[\s,]+/)
          .filter(Boolean),
      ],
      defaults,
    };
    await ask(UPDATE, { slug, input });
    setSaved(true);
  }
  async function remove(): Promise<void> {
    const warning = `This deletes ${counted(recordCount, "record")} and their files for good, and tells harvesters that they are gone. To go on, type: ${slug}`;
    if (prompt(warning) === slug) await ask(DELETE, { slug });
  }
  return (
    <details className="card">
      <summary>
        <b>{name}</b> · {counted(recordCount, "record")}{" "}
        <span className={collection.public ? "badge good" : "badge"}>{collection.public ? "Public" : "Private"}</span>
      </summary>
      <div className="stack">
        <Form submit="Save" onSubmit={save}>
          <Input label="Name" name="name" defaultValue={name} required />
          <Labelled label="Description">
            <textarea name="description" defaultValue={collection.description} />
          </Labelled>
          <Check
            label={`Public: anyone sees its accepted and approved records, and it is the OAI set “${slug}”`}
            name="public"
            defaultChecked={collection.public}
          />
          <Check
            label="Offer its harvested records to harvesters too"
            name="shares"
            defaultChecked={collection.sharesHarvested}
          />
          <Input
            className="inline"
            label="Accept records without a person from this confidence, in percent"
            name="threshold"
            type="number"
            min={0}
            max={100}
            step="any"
            defaultValue={Math.round(collection.threshold * 1000) / 10}
            required
          />
          <fieldset className="stack">
            <legend className="eyebrow">And only if they have these fields</legend>
            <div className="checks">
              {FIELDS.map((field) => (
                <Check
                  key={field}
                  label={labelOf(field)}
                  name={`requires ${field}`}
                  defaultChecked={collection.requiredFields.includes(field)}
                />
              ))}
            </div>
            <Input
              label="Fields of listings"
              hint="As their ontology names them, with commas between: Price, Year."
              name="requires others"
              defaultValue={collection.requiredFields.filter(isTypedField).join(", ")}
            />
          </fieldset>
          <h2 className="eyebrow">Where a record has no value of its own</h2>
          <div className="row ends">
            {defaulted.map((field) => (
              <Labelled key={field} label={labelOf(field)}>
                <textarea
                  name={`default ${field}`}
                  rows={1}
                  defaultValue={collection.defaults.find((one) => one.name === field)?.values.join("\n")}
                />
              </Labelled>
            ))}
          </div>
        </Form>
        {saved && <output className="notice good">Saved. Its records follow in the background.</output>}
        <div className="row apart">
          <Link href={searchLink({ collection: slug })}>Move or change its records</Link>
          <Act className="danger" onClick={remove}>
            Delete the collection
          </Act>
        </div>
      </div>
    </details>
  );
}
