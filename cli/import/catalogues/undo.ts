import { InputError } from "../../../extraction/input-error.ts";
import { type Client, type Connection, type Where, withLibrary } from "../../library/client.ts";
import { untilApplied, untilSearchable } from "../../library/waiting.ts";
import { counted } from "../../wording.ts";

interface ListedImport {
  id: string;
  collection: { slug: string };
  package: { stage: string } | null;
}

async function latestImport(client: Client, slug: string, after?: string): Promise<string> {
  const query = `query($after: String) { imports(first: 200, after: $after) {
    nodes { id collection { slug } package { stage } } pageInfo { hasNextPage endCursor } } }`;
  const { nodes, pageInfo } = await client.ask<Connection<ListedImport>>(query, { after });
  const found = nodes.find((one) => one.collection.slug === slug && one.package && one.package.stage !== "UNDONE");
  if (found) return found.id;
  if (pageInfo.hasNextPage) return latestImport(client, slug, pageInfo.endCursor);
  throw new InputError("NOT_FOUND", `The collection "${slug}" has no import of a catalogue to undo.`);
}

export async function undoImport(given: string | undefined, options: Where & { collection?: string }): Promise<void> {
  const { collection } = options;
  if (!given === !collection)
    throw new InputError("BAD_INPUT", "Give either an import's id, or --collection for that collection's latest.");
  await withLibrary(options, async (client) => {
    const id = collection ? await latestImport(client, collection) : given;
    const undo = await client.ask<{ id: string }>("mutation($id: ID!) { undoImport(id: $id) { id } }", { id });
    const { summary, count, skipped } = await untilApplied(client, undo);
    await untilSearchable(client);
    console.log(`${summary}: ${counted(count, "record")}.`);
    if (skipped > 0) console.log(`Left as they are, since a person or a later import has changed them: ${skipped}.`);
    const shown = "query($id: ID!) { import(id: $id) { collection { name public } } }";
    const undone = await client.ask<{ collection: { name: string; public: boolean } }>(shown, { id });
    const { name, public: isPublic } = undone.collection;
    if (isPublic) console.error(`${name} is still public. An admin can change that under Admin → Collections.`);
  });
}
