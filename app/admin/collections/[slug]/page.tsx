"use client";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ask, graphql, isConflict } from "@/_lib/api";
import type { AccessInput, Audience, CollectionAccessQuery } from "@/_lib/generated/graphql";
import { refresh, useQuery } from "@/_lib/hooks";
import { Form } from "@/_ui/forms/form";
import { Check } from "@/_ui/forms/labelled";
import { Link } from "@/_ui/links/nav-link";
import { Empty, Waiting } from "@/_ui/states";
import { Effects } from "../../_access/effects";
import { Grants } from "./grants";

const ACCESS = graphql(`
  query CollectionAccess($slug: String!) {
    collection(slug: $slug) {
      name
      version
      audience
      openToDeposits
      grants {
        ...NamedGrant
      }
    }
  }
`);
const PREVIEW = graphql(`
  query PreviewAccess($slug: String!, $input: AccessInput!) {
    previewAccess(slug: $slug, input: $input) {
      ...Effect
    }
  }
`);
const SAVE = graphql(`
  mutation SetAccess($slug: String!, $input: AccessInput!, $version: Int) {
    setAccess(slug: $slug, input: $input, version: $version) {
      version
    }
  }
`);

type AccessSettings = NonNullable<CollectionAccessQuery["collection"]>;

const AUDIENCES: [Audience, string][] = [
  ["PUBLIC", "Public: anyone reads its accepted and approved records, and harvesters get them"],
  ["SIGNED_IN", "Everyone signed in reads it"],
  ["NAMED", "Named people and groups only. Nobody else sees that it exists, except admins"],
];

const inputOf = ({ audience, openToDeposits, grants }: AccessSettings): AccessInput => ({
  audience,
  openToDeposits: openToDeposits && audience !== "NAMED",
  grants: grants.map(({ personId, groupId, right }) => ({ personId, groupId, right })),
});

export default function CollectionAccess(): ReactNode {
  const { slug } = useParams<{ slug: string }>();
  const { data, error } = useQuery(ACCESS, { slug });
  // It keeps the version that it began with, so that a save tells of any conflict.
  const [draft, setDraft] = useState<AccessSettings>();
  const [isSaved, setIsSaved] = useState(false);
  const preview = useQuery(PREVIEW, draft ? { slug, input: inputOf(draft) } : null);
  if (!data) return <Waiting error={error} />;
  if (!data.collection) return <Empty title="There is no such collection">It may have been deleted.</Empty>;
  const access = draft ?? data.collection;
  const isNamed = access.audience === "NAMED";
  function change(part: Partial<AccessSettings>): void {
    setDraft({ ...access, ...part });
    setIsSaved(false);
  }
  async function save(): Promise<void> {
    setIsSaved(false);
    try {
      await ask(SAVE, { slug, input: inputOf(access), version: access.version });
    } catch (cause) {
      if (!isConflict(cause)) throw cause;
      await refresh();
      setDraft(undefined);
      throw new Error(`${cause.message} The form now shows it as it is. Make your change again.`, { cause });
    }
    await refresh();
    setDraft(undefined);
    setIsSaved(true);
  }
  return (
    <>
      <div>
        <Link className="eyebrow plain" href="/admin/collections">
          Collections
        </Link>
        <h1>Who may use {access.name}</h1>
      </div>
      <Form submit="Save" onSubmit={save}>
        <fieldset className="stack">
          <legend className="eyebrow">Who reads it</legend>
          {AUDIENCES.map(([audience, label]) => (
            <Check
              key={audience}
              type="radio"
              name="audience"
              label={label}
              checked={access.audience === audience}
              onChange={() => change({ audience })}
            />
          ))}
        </fieldset>
        <h2>Named people and groups</h2>
        <p className="quiet">
          A depositor also reads, and a cataloguer also deposits.{" "}
          {isNamed
            ? "The library’s cataloguers have no rights here unless they are named."
            : "The library’s cataloguers and admins catalogue it without being named."}
        </p>
        <Grants
          grants={access.grants}
          usual={isNamed ? "READER" : "DEPOSITOR"}
          onChange={(grants) => change({ grants })}
        />
        {!isNamed && (
          <Check
            label="Everyone signed in may deposit"
            checked={access.openToDeposits}
            onChange={({ target }) => change({ openToDeposits: target.checked })}
          />
        )}
        {draft && <Effects effects={preview.data?.previewAccess} error={preview.error} />}
      </Form>
      {isSaved && <output className="notice good">Saved. It holds from now on.</output>}
    </>
  );
}
