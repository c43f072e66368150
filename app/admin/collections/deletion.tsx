import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import type { DeletedCollectionsQuery } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { counted, dateOf, numberOf } from "@/_lib/words";
import { ActionButton } from "@/_ui/forms/form";

const HOLDINGS = graphql(`
  query Holdings($slug: String!) {
    collection(slug: $slug) {
      slug
      name
      holdings {
        records
        withdrawn
        deposits
        movedIn
        shared
      }
    }
  }
`);
const DELETED = graphql(`
  query DeletedCollections {
    deletedCollections {
      id
      slug
      name
      public
      keptUntil
      holdings {
        records
        withdrawn
        deposits
      }
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteCollection($slug: String!) {
    deleteCollection(slug: $slug)
  }
`);
const RESTORE = graphql(`
  mutation RestoreCollection($id: ID!, $slug: String) {
    restoreCollection(id: $id, slug: $slug) {
      slug
    }
  }
`);
const PURGE = graphql(`
  mutation PurgeCollection($id: ID!) {
    purgeCollection(id: $id)
  }
`);

type Deleted = DeletedCollectionsQuery["deletedCollections"][number];

function wordsFor({ records, withdrawn, deposits }: Deleted["holdings"]): string {
  const words = counted(records, "record") + (withdrawn > 0 ? ` (${numberOf(withdrawn)} withdrawn)` : "");
  return deposits > 0 ? `${words}, ${counted(deposits, "unfinished deposit")}` : words;
}

/** The page shows its name, so that will do as well as its slug. */
function isTyped(warning: string, { slug, name }: { slug: string; name: string }): boolean {
  const typed = prompt(`${warning} To go on, type: ${slug}`)?.trim();
  if (typed !== undefined && typed !== slug && typed !== name)
    throw new Error(`Nothing was deleted, as you did not type “${slug}”.`);
  return typed !== undefined;
}

export function DeleteCollection({ slug }: { slug: string }): ReactNode {
  async function remove(): Promise<void> {
    // Counted now, since the page may have been open for long.
    const { collection } = await ask(HOLDINGS, { slug });
    if (!collection) return;
    const { movedIn, shared } = collection.holdings;
    const warning = [
      `This deletes ${wordsFor(collection.holdings)} and their files, and tells harvesters that they are gone.`,
      movedIn > 0 && `That includes ${counted(movedIn, "record")} moved here from another collection.`,
      "You can restore them for 30 days.",
      shared > 0 && `Other collections depend on ${counted(shared, "more record")}, which will move there instead.`,
    ];
    if (isTyped(warning.filter(Boolean).join(" "), collection)) await ask(DELETE, { slug });
  }
  return (
    <ActionButton className="danger" onClick={remove}>
      Delete the collection
    </ActionButton>
  );
}

export function DeletedCollections({ takenSlugs }: { takenSlugs: string[] }): ReactNode {
  const deleted = useQuery(DELETED).data?.deletedCollections ?? [];
  async function restore({ id, slug }: Deleted): Promise<void> {
    const chosen = takenSlugs.includes(slug)
      ? prompt(`Another collection now has the slug “${slug}”. Restore this one as:`, `${slug}-restored`)
      : slug;
    if (chosen !== null) await ask(RESTORE, { id, slug: chosen });
  }
  async function purge({ id, holdings, ...named }: Deleted): Promise<void> {
    if (isTyped(`This removes ${wordsFor(holdings)} and their files for good.`, named)) await ask(PURGE, { id });
  }
  if (deleted.length === 0) return null;
  return (
    <section className="stack">
      <h2>Deleted collections</h2>
      {deleted.map((one) => (
        <div key={one.id} className="card row">
          <p className="grow">
            <b>{one.name}</b> · {wordsFor(one.holdings)} · kept until {dateOf(String(one.keptUntil).slice(0, 10))}
          </p>
          <ActionButton
            className="small"
            confirm={one.public ? `${one.name} will be public again, as it was. Restore it?` : undefined}
            onClick={() => restore(one)}
          >
            Restore
          </ActionButton>
          <ActionButton className="small danger" onClick={() => purge(one)}>
            Remove for good
          </ActionButton>
        </div>
      ))}
    </section>
  );
}
