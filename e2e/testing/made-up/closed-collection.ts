import type { Answer, Recto } from "../recto.ts";
import type { Probes } from "../schema-walk.ts";
import { reports } from "./reports.ts";

/** It stands in all that the collection `hr` holds, and nowhere else. Every name and work here is made up. */
export const MARKER = "Zorblax";

export interface ClosedCollection {
  probes: Probes;
  /** Those that nobody outside may be told. */
  secretIds: string[];
  /** Of a record, a file, a saved page, an import and a deposit. */
  routeIds: string[];
  depositFileId: string;
  recordId: string;
  /** In the collection `own`: a file that `hr` was sent first, one that looks like those of `hr`, and a record moved from there. */
  twinId: string;
  lookalikeId: string;
  movedId: string;
  sharedClassId: string;
}

const PAGE = `<h1>Books</h1><ul>${[1, 2, 3, 4]
  .map(
    (at) => `<li>Quill, Ada. <i>${MARKER} tides, part ${at}</i>. Harbour Press, 199${at}. ${at}20 pp. $1${at}.95</li>`,
  )
  .join("")}</ul>`;

/** Fills `hr`, which is for named people, and entangles it with `own` in each way that collections can be. */
export async function fillClosedCollection(server: Recto, adminToken: string): Promise<ClosedCollection> {
  const run = (mutation: string): Promise<Answer> => server.ask(`mutation { ${mutation} }`);
  await run(`createCollection(slug: "hr", input: { name: "${MARKER} papers", description: "${MARKER}" }) { slug }`);
  await run('setAccess(slug: "hr", input: { audience: NAMED }) { slug }');
  const pdfs = async (count: number, options: Parameters<typeof reports>[1]): Promise<Uint8Array[]> =>
    Promise.all(reports(count, options).map((report) => report.pdf()));
  const [first, twin, lookalike] = (await pdfs(3, { style: "observatory", seed: 20 })) as [
    Uint8Array,
    Uint8Array,
    Uint8Array,
  ];
  const files = [first, twin, ...(await pdfs(2, { style: "memo", seed: 30 }))];
  const items = await server.import("hr", {
    ...Object.fromEntries(files.map((bytes, at) => [`${MARKER} ${at}.pdf`, bytes])),
    [`${MARKER}.html`]: PAGE,
    [`${MARKER} cut.pdf`]: "%PDF-1.4 cut short, and made up",
  });
  await server.import("hr", {
    [`${MARKER}.bib`]: `@book{a, title = {${MARKER} pay}, author = {${MARKER}, Q.}, year = 1999}`,
  });
  const recordOf = (at: number): string => items[`${MARKER} ${at}.pdf`].recordId;
  const recordId = recordOf(0);
  const hiddenTwinId = recordOf(1);
  const apartId = recordOf(2);
  const values = {
    creator: [`${MARKER}, Q.`, `${MARKER}, Quentin`],
    subject: [MARKER, "Tides"],
    [`${MARKER}Grade`]: ["7"],
  };
  await server.edit(
    recordId,
    { ...values, title: [`${MARKER} salaries`], identifier: ["MU-TR-77001"] },
    "state: NEEDS_REVIEW",
  );
  await server.edit(hiddenTwinId, { title: [`${MARKER} twin`] }, "filesPublic: false state: NEEDS_REVIEW");
  const idsOf = (id: string): Promise<Answer> => server.ask(`{ record(id: "${id}") { class { id } document { id } } }`);
  const shared = await idsOf(recordId);
  const apart = await idsOf(apartId);
  for (const { class: own } of [shared, apart]) {
    await run(`renameClass(id: "${own.id}", name: "${MARKER} ${own.id}") { id }`);
    await run(`setConstant(classId: "${own.id}", field: "publisher", value: "${MARKER} Board") { id }`);
  }
  const body = { method: "POST", body: `${MARKER} figures` };
  const deposit: Answer = await (
    await server.fetch(`/deposits?collection=hr&name=${MARKER}.csv`, body, adminToken)
  ).json();
  const form = `{ name: "title", values: [{ text: "${MARKER} draft" }] } { name: "licence", values: [{ text: "CC BY 4.0" }] }`;
  const submitted = await server.ask(
    `mutation { submitDeposit(id: "${deposit.id}", input: { fields: [${form}] }) { files { id } } }`,
    {},
    adminToken,
  );
  const watch = await run(`watchFolder(place: "/${MARKER}", collection: "hr") { id }`);

  const sent = await server.import("own", { "twin.pdf": twin, "lookalike.pdf": lookalike });
  const movedId = await server.create("hr", { title: ["Minutes"], abstract: [`${MARKER} was dismissed.`] });
  await server.edit(movedId, { abstract: [] });
  await run(`applyOperation(selection: { ids: ["${movedId}"] }, operation: { kind: MOVE, collection: "own" }) { id }`);
  const ownId = await server.create("own", {
    title: ["Tide tables"],
    subject: ["Tides"],
    identifier: ["MU-TR-77001"],
    replaces: [recordId],
  });
  const both = await run(
    `applyOperation(selection: { ids: ["${ownId}", "${apartId}"] }, operation: { kind: SET, field: "rights", values: ["Reserved"] }) { id }`,
  );
  const bulk = await run(
    `applyOperation(selection: { ids: ["${apartId}"] }, operation: { kind: SET, field: "subject", values: ["${MARKER}"] }) { id }`,
  );
  await server.settled();

  const imports = (await server.ask("{ imports(first: 3) { nodes { id listings { nodes { id } } } } }")).nodes;
  const ownImport = imports.shift();
  const twinId = sent["twin.pdf"].recordId;
  const lookalikeId = sent["lookalike.pdf"].recordId;
  const page = await server.ask(`{ listingPage(id: "${imports[1].listings.nodes[0].id}") { id documentId } }`);
  const secretIds = [
    apartId,
    apart.class.id,
    apart.document.id,
    deposit.id,
    shared.document.id,
    watch.id,
    bulk.id,
    page.id,
    page.documentId,
    ...imports.map(({ id }: Answer) => id),
  ];
  const probes = {
    ownId,
    ids: [
      recordId,
      apart.class.id,
      shared.class.id,
      shared.document.id,
      imports[0].id,
      page.id,
      bulk.id,
      both.id,
      watch.id,
      deposit.id,
    ],
    moreIds: {
      record: [twinId, lookalikeId, movedId],
      import: [ownImport.id, imports[1].id],
      document: [page.documentId, (await idsOf(twinId)).document.id],
    },
    values: {
      // An argument that says what it takes is spared the other ids.
      recordId: [recordId],
      classId: [apart.class.id, shared.class.id],
      documentId: [shared.document.id, page.documentId],
      importId: [imports[0].id],
      watchId: [watch.id],
      ...Object.fromEntries(["ids", "skip", "wrong", "openSources"].map((name) => [name, [[ownId, recordId]]])),
      ...Object.fromEntries(["one", "keep", "other"].map((name) => [name, [ownId, recordId]])),
      itemId: [],
      showing: [recordId],
      collection: ["own", "hr"],
      slug: ["own", "hr"],
      name: [`${MARKER}, Q.`],
      place: [`/${MARKER}`],
      field: ["publisher"],
      value: ["Harbour Press"],
      query: [MARKER.slice(0, -1), "MU-TR-77001"],
      typed: [MARKER.slice(0, -1)],
      named: [MARKER.slice(0, -1)],
      search: [{ query: "" }],
      withFacets: [true],
      state: ["WITHDRAWN", "NEEDS_REVIEW"],
      ontology: ["publications"],
      operation: [
        { kind: "ADD", field: "subject", values: ["Probed"] },
        { kind: "MOVE", collection: "hr" },
      ],
    },
  };
  return {
    probes,
    secretIds,
    recordId,
    movedId,
    sharedClassId: shared.class.id,
    twinId,
    lookalikeId,
    routeIds: [recordId, shared.document.id, page.documentId, imports[1].id, deposit.id],
    depositFileId: submitted.files[0].id,
  };
}
