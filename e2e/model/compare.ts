import { deepStrictEqual } from "node:assert";
import type { Answer, Recto } from "../testing/recto.ts";
import type { Work, Model } from "./model.ts";

const LINKS_FOLLOWED = 20;
const SHOWN = "id state collection { slug } fields { name values { text } } sources { document { name } }";

const idsOf = (works: { id: string }[]): string[] => works.map(({ id }) => id).toSorted();

function told({ id, state, collection, fields, sources }: Answer): string {
  const shelf = fields.find(({ name }: Answer) => name === "Shelf")?.values[0]?.text;
  return [id, state, collection.slug, shelf, ...sources.map(({ document }: Answer) => document.name).toSorted()].join(
    " ",
  );
}

function expected({ id, state, collection, shelf }: Work, files: string[]): string {
  return [id, state === "held" ? "NEEDS_REVIEW" : state, collection.slug, shelf, ...files.toSorted()].join(" ");
}

async function listed(server: Recto, token: string | null, condition = ""): Promise<string[]> {
  const rows: string[] = [];
  let after: string | null = null;
  let more = true;
  while (more) {
    const { nodes, pageInfo }: Answer = await server.ask(
      `query($after: String) { records(first: 50, after: $after ${condition}) { nodes { ${SHOWN} } pageInfo { hasNextPage endCursor } } }`,
      { after },
      token,
    );
    rows.push(...nodes.map(told));
    after = pageInfo.endCursor;
    more = pageInfo.hasNextPage;
  }
  return rows.toSorted();
}

async function harvested(server: Recto): Promise<string[]> {
  const ids: string[] = [];
  for (let query: string | undefined = "metadataPrefix=oai_dc"; query;) {
    const xml: string = await (await server.fetch(`/oai?verb=ListIdentifiers&${query}`, {}, null)).text();
    ids.push(...Array.from(xml.matchAll(/<header>\s*<identifier>oai:[^:]+:(\w+)/g), ([, id]) => id!));
    const token = /<resumptionToken[^>]*>([^<]+)</.exec(xml)?.[1];
    query = token && `resumptionToken=${encodeURIComponent(token)}`;
  }
  return ids.toSorted();
}

/** Throws unless a settled library shows what the model says, through every way in. `documentIds` are by file name. */
export async function compare(server: Recto, model: Model, documentIds: Map<string, string>): Promise<void> {
  const { standing, seenByMembers, seenByVisitors } = model;
  deepStrictEqual(
    [...(await listed(server, server.token)), ...(await listed(server, server.token, "state: WITHDRAWN"))].toSorted(),
    standing
      .map((work) =>
        expected(
          work,
          model.holdingsOf(work).map(({ file }) => file),
        ),
      )
      .toSorted(),
  );
  deepStrictEqual(
    await listed(server, null),
    seenByVisitors.map((work) => expected(work, model.openFilesOf(work))).toSorted(),
  );
  deepStrictEqual({ harvested: await harvested(server) }, { harvested: idsOf(seenByVisitors) });

  for (const [token, seen] of [
    [server.token, seenByMembers],
    [null, seenByVisitors],
  ] as const) {
    const { data } = await server.post("{ search { total limited } collections { nodes { recordCount } } }", {}, token);
    const counted = data.collections.nodes.reduce((sum: number, { recordCount }: Answer) => sum + recordCount, 0);
    // The limited search would agree whatever the index holds.
    const { total: found, limited } = data.search;
    deepStrictEqual({ found, counted, limited }, { found: seen.length, counted: seen.length, limited: false });
  }
  for (const [file, id] of documentIds) {
    const isServed = async (token: string | null): Promise<boolean> =>
      (await server.fetch(`/files/${id}`, { method: "HEAD" }, token)).ok;
    const isOpen = seenByVisitors.some((work) => model.openFilesOf(work).includes(file));
    deepStrictEqual({ file, isOpen: await isServed(null) }, { file, isOpen });
    if (model.holdings.some((holding) => holding.file === file && standing.includes(holding.work)))
      deepStrictEqual({ file, isKept: await isServed(server.token) }, { file, isKept: true });
  }
  for (const work of [...model.works.filter(({ mergedInto }) => mergedInto), ...model.redirects].slice(
    -LINKS_FOLLOWED,
  )) {
    const heir = model.heirOf(work);
    const found = await server.ask(`{ record(id: "${work.id}") { id } }`, {}, null);
    deepStrictEqual([work.id, found?.id], [work.id, seenByVisitors.includes(heir) ? heir.id : undefined]);
  }
}
