import { hasCode } from "../../extraction/input-error.ts";
import type { Client } from "./client.ts";

/** Makes the collection unless it is there. */
export async function ensureCollection(client: Client, slug: string, makePublic: boolean | undefined): Promise<void> {
  const collection = await client.ask<{ public: boolean } | null>(
    "query($slug: String!) { collection(slug: $slug) { public } }",
    { slug },
  );
  if (collection && (collection.public || !makePublic)) return;
  const name = slug.replace(/[-_]+/g, " ").replace(/^./, (letter) => letter.toUpperCase());
  const input = { public: makePublic, ...(!collection && { name }) };
  await client
    .ask(
      `mutation($slug: String!, $input: CollectionInput!) { ${collection ? "update" : "create"}Collection(slug: $slug, input: $input) { slug } }`,
      { slug, input },
    )
    .catch((error: unknown) => {
      // Another command may have made it at the same moment.
      if (!hasCode(error, "CONFLICT")) throw error;
    });
}
