import { InputError } from "../../../extraction/input-error.ts";
import { type Client, type Where, withLibrary } from "../../library/client.ts";
import { untilApplied, untilSearchable } from "../../library/waiting.ts";
import { counted } from "./preview.ts";

interface Page {
  nodes: { id: string; collection: { slug: string }; package: { stage: string } | null }[];
  pageInfo: { hasNextPage: boolean; endCursor: string };
}

async function latestImport(client: Client, slug: string, after?: string): Promise<string> {
  const query = `query($after: String) { imports(first: 200, after: $after) {
    nodes { id collection { slug } package { stage } } pageInfo { hasNextPage endCursor } } }`;
  const { nodes, pageInfo } = (await client.ask<{ imports: Page }>(query, { after })).imports;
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
    const mutation = "mutation($id: ID!) { undo: undoImport(id: $id) { id } }";
    const { undo } = await client.ask<{ undo: { id: string } }>(mutation, { id });
    await untilApplied(client, undo.id);
    await untilSearchable(client);
    const query = "query($id: ID!) { changeSet(id: $id) { summary count skipped } }";
    const { changeSet } = await client.ask<{ changeSet: { summary: string; count: number; skipped: number } }>(
      query,
      undo,
    );
    console.log(`${changeSet.summary}: ${counted(changeSet.count, "record")}.`);
    if (changeSet.skipped > 0)
      console.log(`Left as they are, since a person or a later import has changed them: ${changeSet.skipped}.`);
    const shown = "query($id: ID!) { import(id: $id) { collection { name public } } }";
    const undone = await client.ask<{ import: { collection: { name: string; public: boolean } } }>(shown, { id });
    const { name, public: isPublic } = undone.import.collection;
    if (isPublic) console.error(`${name} is still public. An admin can change that under Admin → Collections.`);
  });
}
