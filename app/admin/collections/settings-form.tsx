import { pickBy, uniq } from "es-toolkit";
import { type ReactNode, useState } from "react";
import { ask, graphql, isConflict } from "@/_lib/api";
import type { Definition, Fields } from "@/_lib/definitions";
import { isTypedField, linesOf } from "@/_lib/fields";
import type { SettingsFragment } from "@/_lib/generated/graphql";
import { refresh } from "@/_lib/hooks";
import { useFields } from "@/_lib/use-fields";
import { Form } from "@/_ui/forms/form";
import { Check, Input, TextArea } from "@/_ui/forms/labelled";

graphql(`
  fragment Settings on Collection {
    slug
    version
    name
    description
    public
    audience
    threshold
    requiredFields
    sharesHarvested
    defaults {
      name
      values
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateCollection($slug: String!, $input: CollectionInput!, $version: Int) {
    updateCollection(slug: $slug, input: $input, version: $version) {
      version
    }
  }
`);

const DEFAULTED = ["publisher", "type", "language", "rights", "subject"];

type CollectionSettings = Omit<SettingsFragment, "slug" | "version" | "audience">;

const defaultedIn = ({ defaults }: CollectionSettings, { own }: Fields): string[] =>
  uniq([...DEFAULTED, ...[...own, ...defaults].map(({ name }) => name)]);
const tickedAmong = ({ readable, own }: Fields): Definition[] => [...readable, ...own];
const percentOf = (threshold: number): number => Math.round(threshold * 1000) / 10;

/** Only what differs from what was shown. A box that nobody touched must not take back another person's change. */
function changesIn(
  value: (name: string) => string,
  shown: CollectionSettings,
  fields: Fields,
): Partial<CollectionSettings> {
  const defaults = defaultedIn(shown, fields).map((name) => ({ name, values: linesOf(value(`default ${name}`)) }));
  const required = [
    ...tickedAmong(fields)
      .map(({ name }) => name)
      .filter((name) => value(`requires ${name}`)),
    ...value("requires others").split(/[\s,]+/),
  ];
  const threshold = Number(value("threshold"));
  const typed: CollectionSettings = {
    name: value("name"),
    description: value("description"),
    public: Boolean(value("public")),
    sharesHarvested: Boolean(value("shares")),
    threshold: threshold === percentOf(shown.threshold) ? shown.threshold : threshold / 100,
    requiredFields: required.filter(Boolean),
    defaults: defaults.filter(({ values }) => values.length > 0),
  };
  const plain = (setting: unknown): string =>
    JSON.stringify(Array.isArray(setting) ? setting.map(plain).toSorted() : setting);
  return pickBy(typed, (setting, name) => plain(setting) !== plain(shown[name]));
}

export function SettingsForm({ collection }: { collection: SettingsFragment }): ReactNode {
  // While something is typed the form keeps the version that it began with, and a save tells of any conflict.
  const [held, setHeld] = useState<SettingsFragment>();
  const [refused, setRefused] = useState<Partial<CollectionSettings>>();
  const fields = useFields();
  const seen = held ?? collection;
  async function save(value: (name: string) => string): Promise<void> {
    const input = changesIn(value, seen, fields);
    try {
      await ask(UPDATE, { slug: seen.slug, input, version: seen.version });
    } catch (cause) {
      if (!isConflict(cause)) throw cause;
      await refresh();
      setRefused(input);
      setHeld(undefined);
      throw new Error(`${cause.message} The form now shows that, with your own changes. Save again to make them.`, {
        cause,
      });
    }
    await refresh();
    setRefused(undefined);
    setHeld(undefined);
  }
  return (
    <Form submit="Save" onSubmit={save} done={!held && "Saved. Its records follow in the background."}>
      <div key={seen.version} className="stack" onInput={() => setHeld(seen)}>
        <Boxes collection={{ ...seen, ...refused }} />
      </div>
    </Form>
  );
}

function Boxes({ collection }: { collection: SettingsFragment }): ReactNode {
  const { slug, name } = collection;
  const fields = useFields();
  const isListed = (field: string): boolean => isTypedField(field) && !fields.own.some((one) => one.name === field);
  return (
    <>
      <Input label="Name" name="name" defaultValue={name} required />
      <TextArea label="Description" name="description" defaultValue={collection.description} />
      <Check
        label={`Public: anyone sees its accepted and approved records, and it is the OAI set “${slug}”`}
        name="public"
        disabled={collection.audience === "NAMED"}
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
        defaultValue={percentOf(collection.threshold)}
        required
      />
      <fieldset className="stack">
        <legend className="eyebrow">And only if they have these fields</legend>
        <div className="checks">
          {tickedAmong(fields).map(({ name: field, label }) => (
            <Check
              key={field}
              label={label}
              name={`requires ${field}`}
              defaultChecked={collection.requiredFields.includes(field)}
            />
          ))}
        </div>
        <Input
          label="Fields of listings"
          hint="As their ontology names them, with commas between: Price, Year."
          name="requires others"
          defaultValue={collection.requiredFields.filter(isListed).join(", ")}
        />
      </fieldset>
      <h2 className="eyebrow">Where a record has no value of its own</h2>
      <div className="row ends">
        {defaultedIn(collection, fields).map((field) => (
          <TextArea
            key={field}
            label={fields.of(field).label}
            name={`default ${field}`}
            rows={1}
            defaultValue={collection.defaults.find((one) => one.name === field)?.values.join("\n")}
          />
        ))}
      </div>
    </>
  );
}
