import { readdirSync, readFileSync } from "node:fs";
import {
  buildSchema,
  getNamedType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
} from "graphql";
import { beforeAll, describe, expect, test } from "vitest";
import { AUTH_ROUTES } from "../../server/auth/auth.ts";
import { fillClosedCollection, MARKER } from "../testing/made-up/closed-collection.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { PASSWORD } from "../testing/recto.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { walk } from "../testing/schema-walk.ts";
import { useQuickDatabase, useRecto } from "../testing/suites.ts";

const RANKS = ["VISITOR", "MEMBER", "CATALOGUER", "ADMIN"];

/** The least rank that is not refused. Where that is a visitor, the visibility rule still leaves things out. */
const FIELDS = {
  VISITOR:
    "appearance ownPage ownPages agent browse collection collections document fieldDefinitions vocabulary library link me record records search shippedTemplates templateTests words findInDocument marks textLayer turnedPages join resetPassword invitedAddress isDepositor",
  MEMBER: `anatomy changeSet changeSets class classes documents evaluation ontologies ontology status tokens createToken revokeToken
    deposit myDeposits depositCollections saveDeposit submitDeposit takeBackDeposit deleteDeposit removeDepositFile
    myLists myList createList renameList deleteList addToList removeFromList mySavedSearches saveSearch renameSavedSearch deleteSavedSearch`,
  CATALOGUER: `duplicates import imports nameVariants reviewCount reviewQueue houseForm previewOperation previewSpreadsheet addUrl adoptAgreedValues applyOperation applySpreadsheet approveClass
    approveImport awaitedFiles declareFiles createRecord decideRecords editFile orderFiles removeFile editRecord keepApart mergeRecords retryImport startImport undo
    setDriveOptions finishSending collectionsOfFolders watchedFolders watchedFilesSent watchFolder noteWatchedFiles reportWatching forgetWatchedFolder
    keptApart undoKeepApart
    waitingDeposits waitingDepositCount approveDeposit returnDeposit
    previewConstant setConstant completeName previewField
    continueImport knownEntries leftoverTargets looksLikeCatalogue prepareCatalogues undoImport listingPage readListingAgain`,
  ADMIN: `checkOntology harvests measuredOntology people previewTemplate verifyOriginals visits createCollection decideChunk
    verifyDeposits invitations inviteByMail revokeInvitation outbox
    deleteCollection invite loadSamples mergeClasses moveDocuments offerReset recoverAdmin removeHarvest renameClass repairIndex
    saveOntology saveTemplate setTitlePage splitClass switchTemplate startHarvest tryOntology updateCollection updateLibrary updatePerson useTemplate
    deleteOntology setOntologyAutomatic previewListingLesson saveListingLesson
    previewAppearance updateAppearance saveOwnPage removeOwnPage usage
    setAccess previewAccess groups createGroup updateGroup deleteGroup previewGroup findPeople
    createField ownFields updateField
    oaiFormats unfitRecords deletedCollections purgeCollection restoreCollection outdatedCount previewRereading rereading rereadings startRereading stopRereading`,
};

/** Of the types that a visitor can reach, the fields that anyone has with the object. */
const OPEN = {
  Agent: "affiliations kind orcid ror",
  AgentProfile: "agentId kind name similar spellings workCount works",
  AgentWork: "record roles",
  Appearance: "accent homeText logo palette version",
  Choice: "group label superseded value",
  Citation: "label runs style text",
  CitationRun: "italic text",
  Collection:
    "audience defaults description name openToDeposits right public recordCount requiredFields sharesHarvested slug threshold version",
  Default: "name values",
  Document: "hasPdf id mediaType name pageCount plainPages sha256 size state titlePage url",
  Facet: "max min name values",
  FacetValue: "count value",
  Field: "confidence name partlyVerified values verified",
  FieldDefinition: "choices dublinCore facet label name origin public qualifiers repeatable required retired type",
  File: "access document embargoedUntil id label main mediaType name open url",
  Finding: "pages pagesRead",
  Hit: "pages passage record terms words",
  IndexEntry: "count text",
  Library: "adminEmail name needsSetup oaiName oaiUrl oaiWarnings openId sendsMail",
  ListedField: "name twin",
  Logo: "faintOn height url width",
  Mark: "boxes",
  MetaTag: "content name",
  OwnPage: "slug text title version",
  OwnPageName: "slug title",
  PageMatches: "count page",
  Palette: "dark light",
  MatchedPage: "documentId page",
  Passage: "documentId page text",
  Person: "catalogues disabled email id name role",
  Record:
    "abstract access embargoedUntil files citation citations collection confidence creators date document fields filesPublic id identifiers jsonLd metaTags links public publisher related sources state title updatedAt url usage version",
  RecordLink: "field inverse label record",
  Region: "height width x y",
  Repair: "after before kind note",
  SearchResult: "facets hits limited next notes total totalIsExact",
  Shades: "accent onAccent wash",
  ShippedTemplate: "file xml",
  // Its text and repairs, and a value's doubts and printed form, only while nothing closes them: see closed.test.ts.
  // Its listing's id is null except to cataloguers: see listings.test.ts.
  KeptLeftover: "name values",
  // Its leftovers only for members: see moving-in.test.ts.
  Source: "address closed document gone id kind leftovers listingId ontology ontologyFields repairs text",
  Spelling: "agentId count text",
  TextLayer: "turn words",
  TurnedPage: "page turn",
  Usage: "downloads views",
  Value:
    "agent box confidence doubts end funder language page printed role rule scheme sourceId start text url verified",
  Vocabulary: "hostSchemes identifierSchemes roles",
  Word: "apart box line text",
};

/** Their other fields: the least rank, and the way to each from a record. Whatever lies behind one has its rule. */
const GUARDED = {
  "Collection.grants": ["ADMIN", "collection { grants { right } }"],
  "Collection.holdings": ["ADMIN", "collection { holdings { records } }"],
  "File.openElsewhere": ["CATALOGUER", "files { openElsewhere }"],
  "File.restriction": ["MEMBER", "files { restriction }"],
  "File.unread": ["MEMBER", "files { unread }"],
  "Record.class": ["MEMBER", "class { id }"],
  "Record.doubts": ["MEMBER", "doubts"],
  "Record.emptyFields": ["CATALOGUER", "emptyFields { name }"],
  "Record.generalDoubts": ["CATALOGUER", "generalDoubts"],
  "Record.held": ["MEMBER", "held"],
  "Record.history": ["MEMBER", "history { version }"],
  "Record.restriction": ["MEMBER", "restriction"],
  "Value.person": ["MEMBER", "fields { values { person } }"],
  "Source.alternatives": ["CATALOGUER", "sources { alternatives { name } }"],
};

const ROUTES = {
  VISITOR: `GET/healthz GET/_next/static/*path ALL/oai GET/robots.txt GET/sitemap.xml GET/sitemaps/1.xml GET/graphql ALL/graphql
    ALL/auth/sign-in/email ALL/auth/sign-out ALL/auth/change-password ALL/auth/sign-in/social ALL/auth/callback/openid
    POST/auth/forgot-password GET/feed.atom GET/collections/:slug/feed.atom
    GET/pdfjs/:version/*path GET/files/:id/pages.pdf
    GET/files/:id GET/files/:id/pages/:page GET/records/:id/fulltext.pdf GET/export/:format GET/logo.png GET/{*path}`,
  MEMBER:
    "GET/metrics POST/deposits POST/deposits/:id/files GET/deposits/:id/files/:file GET/deposits/:id/files/:file/cover",
  CATALOGUER: "GET/files/:id/shown POST/files POST/records/:id/files POST/spreadsheets",
  ADMIN: "GET/backup GET/usage.csv POST/lease",
};

const leastRank = (rules, name) => RANKS.findIndex((rank) => rules[rank].split(/\s+/).includes(name));

function example(type) {
  if (isNonNullType(type)) return example(type.ofType);
  if (isListType(type)) return "[]";
  if (isEnumType(type)) return type.getValues()[0].name;
  if (isInputObjectType(type)) return `{ ${given(Object.values(type.getFields()))} }`;
  return { Int: "1", Boolean: "true" }[type.name] ?? '"no such"';
}
const given = (inputs) =>
  inputs
    .filter(({ type }) => isNonNullType(type))
    .map(({ name, type }) => `${name}: ${example(type)}`)
    .join(" ");

/** Sign-ins are counted by address, so a test that makes many gives one of its own, from the range for examples. */
const from = (host) => ({ "x-forwarded-for": `192.0.2.${host}` });

const allow = (server, slug, grants) =>
  server.ask(`mutation { setAccess(slug: "${slug}", input: { grants: [${grants}] }) { slug } }`);

/** A library with a person of each role, and a public record that has every guarded field. */
function useStaffedLibrary(database = {}) {
  const server = useRecto(Object.assign(database, { RECTO_MEILISEARCH: "off", RECTO_LOG: "debug" }));
  const people = {};
  const open = {};
  beforeAll(async () => {
    for (const role of RANKS.slice(1)) people[role] = await server.person(role);
    await server.collection("open");
    await allow(server, "open", `{ personId: "${people.ADMIN.id}", right: READER }`);
    const made = [
      ...reports(1, { style: "survey", stamp: "CONFIDENTIAL" }),
      ...reports(1, { style: "survey", seed: 1 }),
    ];
    const { recordId } = (await server.import("open", await filesOf(made)))[made[0].name];
    await server.edit(recordId, { subject: ["Tides"] }, "state: APPROVED filesPublic: true");
    const added = [await reports(1, { seed: 2, stamp: "CONFIDENTIAL" })[0].pdf(), "%PDF-1.4 cut short"];
    for (const body of added) {
      const { id } = await (
        await server.fetch(`/records/${recordId}/files?name=a.pdf`, { method: "POST", body })
      ).json();
      await server.ask(`mutation { editFile(recordId: "${recordId}", id: "${id}", access: OPEN) { id } }`);
    }
    open.recordId = recordId;
  });
  return { server, people, open };
}

const { server, people, open } = useStaffedLibrary();
let tokens, disabled;

beforeAll(async () => {
  tokens = RANKS.map((rank) => people[rank]?.token ?? null);
  disabled = await server.person("ADMIN", "gone@example.org");
  await server.ask(`mutation { updatePerson(id: "${disabled.id}", disabled: true) { id } }`);
});

const schema = buildSchema(readFileSync("schema.graphql", "utf8"));

describe("every field within an answer has a rule, and keeps it", () => {
  test("none that a visitor can reach lacks one", () => {
    const roots = [schema.getQueryType(), schema.getMutationType()].flatMap((root) => Object.values(root.getFields()));
    const reached = new Set(
      roots.filter(({ name }) => leastRank(FIELDS, name) === 0).map(({ type }) => getNamedType(type)),
    );
    const lacking = [];
    for (const type of reached) {
      for (const field of isObjectType(type) ? Object.values(type.getFields()) : []) {
        const isOpen =
          /Connection$|Edge$|^PageInfo$/.test(type.name) || OPEN[type.name]?.split(" ").includes(field.name);
        if (isOpen) reached.add(getNamedType(field.type));
        else if (!GUARDED[`${type}.${field.name}`]) lacking.push(`${type}.${field.name}`);
      }
    }
    expect(lacking).toEqual([]);
  });

  test.each(Object.entries(GUARDED))("%s", async (_, [least, way]) => {
    const hasLeaf = (value) =>
      typeof value === "object" ? Object.values(value ?? {}).some(hasLeaf) : value !== undefined;
    const told = [];
    for (const token of tokens)
      told.push(hasLeaf((await server.post(`{ record(id: "${open.recordId}") { ${way} } }`, {}, token)).data));
    expect(told).toEqual(RANKS.map((_rank, at) => at >= RANKS.indexOf(least)));
  });
});

describe("a collection for named people", () => {
  // A library of its own, since its records are counted.
  const { server, people } = useStaffedLibrary(useQuickDatabase());
  let closed, groupId, toldWhileInGroup, previewOfLeaving;
  const outsiders = {};
  const rankOf = { member: 1, depositor: 1, "cataloguer of another collection": 2, "cataloguer of the library": 2 };
  const walkAs = (token, rank, root) =>
    walk(server, schema, { token, root, probes: closed.probes, skips: (name) => leastRank(FIELDS, name) > rank });
  const asCataloguer = (query) => server.ask(query, {}, outsiders["cataloguer of another collection"].token);
  /** An answer may repeat what it was asked. */
  function tells(answer, asked) {
    const secrets = [MARKER, ...closed.secretIds.filter((id) => !asked.includes(id))];
    return secrets.some((secret) => answer.toLowerCase().includes(secret.toLowerCase()));
  }
  const isLeak = ({ variables, data, errors }) =>
    tells(JSON.stringify(data ?? null), "") ||
    errors.some(
      (error) => tells(error, JSON.stringify(variables)) || /^INTERNAL|^GRAPHQL|^TOO_LARGE|cannot read/.test(error),
    );
  /** Any word of the collection that stands in an answer, with the words around it. */
  const leaksIn = (told) =>
    told
      .filter(isLeak)
      .map(
        (one) =>
          `${one.field} ${JSON.stringify(one.variables)}: ${one.errors} ${JSON.stringify(one.data ?? null).match(new RegExp(`.{0,60}(?:${[MARKER, ...closed.secretIds].join("|")})`, "i"))}`,
      );
  async function holdings() {
    const { data } =
      await server.post(`{ records(collection: "hr", first: 50) { nodes { id version class { constants { value } } } }
      imports(first: 200) { nodes { id counts { total } awaited } } watchedFolders { id place files } waitingDeposits { nodes { version } } }`);
    return [
      data.records,
      data.waitingDeposits,
      [...data.imports.nodes, ...data.watchedFolders].filter(({ id }) => closed.secretIds.includes(id)),
    ];
  }

  beforeAll(async () => {
    await server.collection("own", false);
    closed = await fillClosedCollection(server, people.ADMIN.token);
    const [depositor, cataloguer] = [
      await server.person("MEMBER", "depositor@example.org"),
      await server.person("MEMBER", "named@example.org"),
    ];
    Object.assign(outsiders, {
      member: people.MEMBER,
      depositor,
      "cataloguer of another collection": cataloguer,
      "cataloguer of the library": people.CATALOGUER,
    });
    await allow(
      server,
      "own",
      `{ personId: "${depositor.id}", right: DEPOSITOR } { personId: "${cataloguer.id}", right: CATALOGUER }`,
    );
    ({ id: groupId } = await server.ask(
      `mutation { createGroup(input: { name: "${MARKER} board", add: ["${people.MEMBER.id}"] }) { id } }`,
    ));
    await allow(server, "hr", `{ groupId: "${groupId}", right: CATALOGUER }`);
  });

  // Every test takes the member for an outsider, so they look around and leave before any runs.
  beforeAll(async () => {
    // Their list keeps the record when they leave, and the later walks come by it.
    const list = await server.ask('mutation { createList(name: "To read") { id } }', {}, people.MEMBER.token);
    const adding = `mutation { addToList(id: "${list.id}", recordIds: ["${closed.recordId}"]) { added } }`;
    await server.ask(adding, {}, people.MEMBER.token);
    toldWhileInGroup = await walkAs(people.MEMBER.token, 2, "query");
    const change = `id: "${groupId}", input: { remove: ["${people.MEMBER.id}"] }`;
    previewOfLeaving = await server.ask(`{ previewGroup(${change}) { names before after } }`);
    await server.ask(`mutation { updateGroup(${change}) { id } }`);
  });

  test("shows all to a member of its group, so the walk does find what there is, and nothing once they have left", async () => {
    const telling = toldWhileInGroup
      .filter(({ data }) => JSON.stringify(data ?? null).includes(MARKER))
      .map(({ field }) => field);
    expect(previewOfLeaving).toEqual([{ names: ["Made-up person"], before: "CATALOGUER", after: null }]);
    expect(await server.ask(`{ record(id: "${closed.recordId}") { id } }`, {}, people.MEMBER.token)).toBeNull();
    expect(telling).toEqual(
      expect.arrayContaining(
        `agent browse changeSet changeSets class classes collection collections completeName document documents evaluation
        fieldDefinitions import listingPage myLists nameVariants previewOperation record records reviewQueue
        search watchedFolders deposit waitingDeposits`.split(/\s+/),
      ),
    );
  });

  test.each(Object.entries(rankOf))("no query or route tells a %s anything of it", async (who, rank) => {
    const { token } = outsiders[who];
    expect(leaksIn(await walkAs(token, rank, "query"))).toEqual([]);
    const routes = Object.values(ROUTES)
      .join(" ")
      .split(/\s+/)
      .filter((route) => !/\/auth\/|\*/.test(route));
    for (const route of routes) {
      const [, verb, path] = /^(\w+)(.*)$/.exec(route)!;
      const takesId = path.includes(":id") || verb === "POST" || path.includes(":format");
      for (const id of takesId ? closed.routeIds : [""]) {
        const address = `${path.replace(":id", id).replace(":slug", "hr").replace(":page", "1").replace(":file", closed.depositFileId).replace(":format", "jsonl")}?id=${id}&import=${id}&collection=hr&name=a.txt`;
        const response = await server.fetch(
          address.replace(/(jsonl\?id=\w+).*/, "$1"),
          verb === "POST" ? { method: verb, body: "a" } : {},
          token,
        );
        const isOfIt = /:id|:slug/.test(path) || path === "/files" || path === "/deposits";
        expect([route, tells(await response.text(), id), isOfIt && response.ok]).toEqual([route, false, false]);
      }
    }
    expect(tells(await (await server.fetch("/export/jsonl", {}, token)).text(), "")).toBe(false);
  });

  test("it is in no count", async () => {
    const { data } = await server.post(
      `{ status { records documents failed } search { total } documents(first: 50) { nodes { id } } class(id: "${closed.sharedClassId}") { size teachable templates { id } } }`,
      {},
      people.MEMBER.token,
    );
    expect(data).toMatchObject({
      status: { records: 6, failed: 0 },
      search: { total: 6 },
      class: { size: 2, teachable: false, templates: [] },
    });
    expect(data.status.documents).toBe(data.documents.nodes.length);
  });

  test("a file that it has too arrives elsewhere as a new one, under its own name", async () => {
    expect(
      await asCataloguer(`{ record(id: "${closed.twinId}") { filesPublic held document { name } files { name } } }`),
    ).toEqual({
      filesPublic: true,
      held: false,
      document: { name: "twin.pdf" },
      files: [{ name: "twin.pdf" }],
    });
  });

  describe("while others work", () => {
    restoreAfterEach(server);

    test("no answer about a file that it has too differs from that about a new one", async () => {
      const { token } = outsiders["cataloguer of another collection"];
      const made = await Promise.all(reports(6, { style: "survey", seed: 80, pages: 2 }).map((report) => report.pdf()));
      const known = made.slice(0, 3);
      await server.import("hr", Object.fromEntries(known.map((bytes, at) => [`${MARKER} copy ${at}.pdf`, bytes])));
      const send = async (path, bytes) =>
        (await server.fetch(path, { method: "POST", body: Buffer.from(bytes) }, token)).json();
      const start = async () => (await asCataloguer('mutation { startImport(collection: "own") { id } }')).id;
      const documents = async () => (await asCataloguer("{ status { documents } }")).documents;
      const FACTS = "name state titlePage pageCount mediaType";

      async function toldOf(name, [main, appendix, held]) {
        const before = await documents();
        const importId = await start();
        const { items } = await send(`/files?import=${importId}&name=${name}.pdf`, main);
        await server.settled();
        const [{ recordId }] = (await asCataloguer(`{ import(id: "${importId}") { items { nodes { recordId } } } }`))
          .items.nodes;
        const sheet = await send("/spreadsheets?name=a.csv", `file,title\n${name}.pdf,Retitled\n`);
        const preview = await asCataloguer(`{ previewSpreadsheet(id: "${sheet.id}") { count } }`);
        const added = await send(`/records/${recordId}/files?name=appendix.pdf`, appendix);
        const waiting = await start();
        await asCataloguer(`mutation { declareFiles(importId: "${waiting}", paths: ["late.bib"]) }`);
        const [{ documentId: heldId }] = (await send(`/files?import=${waiting}&name=held.pdf`, held)).items;
        await server.settled();
        const { data } = await server.post(
          `{ record(id: "${recordId}") { files { document { ${FACTS} } } history { changes { field } } }
          added: document(id: "${added.id}") { ${FACTS} } held: document(id: "${heldId}") { ${FACTS} }
          documents(state: ATTACHED) { nodes { id } } }`,
          {},
          token,
        );
        const told = {
          outcome: items[0].outcome,
          foundByName: preview.count,
          files: data.record.files.map(({ document }) => ({ ...document, name: document.name.replace(name, "main") })),
          changesOfFiles: data.record.history
            .flatMap(({ changes }) => changes)
            .filter(({ field }) => field === "files"),
          added: data.added,
          held: data.held,
          isListedAsAttached: data.documents.nodes.some(({ id }) => id === added.id),
          moreDocuments: (await documents()) - before,
        };
        await asCataloguer(`mutation { undoImport(id: "${waiting}") { id } }`);
        await server.edit(recordId, {}, "state: WITHDRAWN");
        return told;
      }
      const ofNew = await toldOf("new", made.slice(3));
      expect(ofNew).toMatchObject({
        outcome: "PENDING",
        foundByName: 1,
        added: { state: "ATTACHED" },
        moreDocuments: 2,
      });
      expect(await toldOf("copy", known)).toEqual(ofNew);
    });

    test("the cataloguer of one collection changes that alone, and teaches no class that reaches further", async () => {
      const retitle = (id) =>
        asCataloguer(
          `mutation { editRecord(id: "${id}", fields: [{ name: "title", values: [{ text: "Corrected" }] }]) { title } }`,
        );
      const lessons = () => server.ask(`{ class(id: "${closed.sharedClassId}") { learning templates { id } } }`);
      const before = await lessons();
      expect(await retitle(closed.lookalikeId)).toEqual({ title: "Corrected" });
      expect(await lessons()).toEqual(before);
      const [{ id: openId }] = (await server.ask('{ records(collection: "open") { nodes { id } } }')).nodes;
      await expect(retitle(openId)).rejects.toThrow(/^FORBIDDEN/);
      await expect(retitle(closed.recordId)).rejects.toThrow(/^NOT_FOUND/);
      const { id } = await asCataloguer(
        `mutation { decideRecords(selection: { ids: ["${openId}", "${closed.recordId}"] }, state: WITHDRAWN) { id } }`,
      );
      await server.settled();
      expect(await server.ask(`{ changeSet(id: "${id}") { count skipped } }`)).toEqual({ count: 0, skipped: 1 });
      expect(await asCataloguer("{ collections(catalogued: true) { nodes { slug } } }")).toEqual({
        nodes: [{ slug: "own" }],
      });
    });

    test("an import leaves alone a record that has been moved into it, and nothing merges across its edge", async () => {
      const bibtex = (title) => ({
        "moving.bib": `@book{moving, title = {${title}}, doi = {10.5555/made-up.1}, year = 1998}`,
      });
      await server.import("own", bibtex("Harbour dues"));
      const [{ record }] = (await server.ask('{ search(query: "Harbour dues") { hits { record { id } } } }')).hits;
      await server.ask(
        `mutation { applyOperation(selection: { ids: ["${record.id}"] }, operation: { kind: MOVE, collection: "hr" }) { id } }`,
      );
      await server.import("own", bibtex("Harbour dues, revised"));
      expect(await server.ask(`{ record(id: "${record.id}") { title collection { slug } } }`)).toEqual({
        title: "Harbour dues",
        collection: { slug: "hr" },
      });
      await expect(
        server.ask(`mutation { mergeRecords(keep: "${closed.movedId}", other: "${record.id}") { id } }`),
      ).rejects.toThrow(/^CONFLICT.*named people/);
    });

    test("no mutation by any of them changes it, or tells of it", async () => {
      const before = await holdings();
      for (const [who, rank] of Object.entries(rankOf)) {
        // What they put in themselves comes back, so it must not have the marker.
        const values = { ...closed.probes.values, name: ["title"], place: ["/made-up"] };
        const probes = { ...closed.probes, values };
        const skips = (name) => leastRank(FIELDS, name) > rank;
        expect
          .soft(
            leaksIn(await walk(server, schema, { token: outsiders[who].token, root: "mutation", probes, skips })),
            who,
          )
          .toEqual([]);
      }
      await server.settled();
      expect(await holdings()).toEqual(before);
    });

    test("only its access makes it public, and its words stay hidden when it is gone", async () => {
      await expect(
        server.ask('mutation { updateCollection(slug: "hr", input: { public: true }) { slug } }'),
      ).rejects.toThrow(/^CONFLICT.*named people/);
      await server.edit(closed.twinId, {}, "state: NEEDS_REVIEW");
      const ads = ["1998 Honda Accord, $4,500", "2001 Ford Taurus, $5,200", "1994 Saab 900, $900"];
      await server.import("hr", { "ads.html": `<p>${ads.map((ad, at) => `${ad}. Call 555-010${at}`).join("<hr>")}` });
      const { nodes } = await server.ask(
        '{ records(collection: "hr", first: 50) { nodes { id sources { ontology } } } }',
      );
      const listed = nodes.find(({ sources }) => sources[0]?.ontology === "car-ads");
      const ontology = 'ontology(name: "car-ads") { source versions { source } }';
      await server.ask('mutation($source: String!) { saveOntology(name: "car-ads", source: $source) { name } }', {
        source: `${(await server.ask(`{ ${ontology} }`)).source}\n-- ${MARKER}`,
      });
      await server.ask(
        `mutation { applyOperation(selection: { ids: ["${listed.id}"] }, operation: { kind: MOVE, collection: "own" }) { id } }`,
      );
      await server.settled();
      await server.ask('mutation { deleteCollection(slug: "hr") }');
      const [{ id }] = await server.ask("{ deletedCollections { id } }");
      await server.ask(`mutation { purgeCollection(id: "${id}") }`);
      await server.settled({ background: true });
      const left = await server.post(
        "{ changeSets(first: 200) { nodes { summary } } classes { nodes { name constants { value } templates { xml } } } documents { nodes { name } } }",
        {},
        people.MEMBER.token,
      );
      expect(JSON.stringify(left).match(new RegExp(`.{0,80}(?:${MARKER}|errors)`, "g"))).toBeNull();

      await server.edit(closed.movedId, { subject: ["Since"] });
      const outlasting = `{ ${ontology} record(id: "${closed.movedId}") { history { changes { before after } } } }`;
      const { data: seen } = await server.post(outlasting, {}, people.CATALOGUER.token);
      expect(seen.ontology).toEqual({ source: "", versions: [] });
      expect(seen.record.history[0].changes).toEqual([expect.objectContaining({ after: ["Since"] })]);
      expect(JSON.stringify(seen.record)).not.toMatch(new RegExp(`${MARKER}|Minutes`));
      const { data: whole } = await server.post(outlasting);
      for (const part of Object.values(whole)) expect(JSON.stringify(part)).toContain(MARKER);
      expect(await asCataloguer(`{ record(id: "${listed.id}") { sources { document { id } listingId } } }`)).toEqual({
        sources: [{ document: null, listingId: null }],
      });
    });
  });
});

describe("every GraphQL field has a rule, and keeps it", () => {
  const fields = [schema.getQueryType()!, schema.getMutationType()!].flatMap((root) =>
    Object.values(root.getFields()).map(({ name, args, type }) => ({
      name,
      query: `${root.name.toLowerCase()} { ${name}${given(args) && `(${given(args)})`} ${isLeafType(getNamedType(type)) ? "" : "{ __typename }"} }`,
    })),
  );
  test.each(fields)("$name", async ({ name, query }) => {
    const least = leastRank(FIELDS, name);
    expect(least, "a stated rule").not.toBe(-1);
    const codeFor = async (token, headers?) =>
      (await server.post(query, {}, token, headers)).errors?.[0].extensions.code ?? "ANSWERED";
    const codes = [];
    // The samples would keep this library busy for long, so an admin loads them in the next suite.
    for (const token of name === "loadSamples" ? tokens.slice(0, least) : tokens) codes.push(await codeFor(token));
    expect(
      codes.map((code) => /UNAUTHENTICATED|FORBIDDEN/.test(code)),
      codes.join(),
    ).toEqual(codes.map((_, rank) => rank < least));
    expect(codes.join()).not.toMatch(/INTERNAL|GRAPHQL/);
    expect(await codeFor(disabled.token)).toBe("UNAUTHENTICATED");
    expect(await codeFor(null, { cookie: disabled.cookie })).toBe(codes[0]);
  });
});

describe("the samples", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  test("are loaded by an admin", async () => {
    const { token } = await server.person("ADMIN");
    const loaded = await server.ask("mutation { loadSamples { counts { total failed } } }", {}, token);
    expect(loaded).toEqual({ counts: { total: 32, failed: 0 } });
  });
});

describe("every route has a rule, and keeps it", () => {
  const source = readdirSync("server/http")
    .map((name) => readFileSync(`server/http/${name}`, "utf8"))
    .join();
  /** The paths of routes that are not written as one. Any other such route has no rule, and fails. */
  const STANDING_FOR = { AUTH_ROUTES, "/^\\/sitemaps\\/([1-9]\\d{0": ["/sitemaps/1.xml"] };
  const routes = [
    ...source.matchAll(/(?:app|routes|Router\(\)|\n)\s*\.(get|post|put|patch|delete|all)\(\s*"?([^",]*)/g),
  ].flatMap(([, verb, path]) => (STANDING_FOR[path] ?? [path]).map((one) => [verb.toUpperCase(), one]));
  test("and no rule is left over", () => {
    expect(new Set(routes.map((route) => route.join("")))).toEqual(
      new Set(Object.values(ROUTES).join(" ").split(/\s+/)),
    );
  });
  test.each(routes)("%s %s", async (verb, path) => {
    const least = leastRank(ROUTES, verb + path);
    expect(least, "a stated rule").not.toBe(-1);
    const isRefused = async (token, headers?) => {
      const response = await server.fetch(
        path.replace(":format", "csv"),
        { method: verb === "POST" ? verb : "GET", headers: { ...from(1), ...headers } },
        token,
      );
      await response.body?.cancel();
      expect(response.status).toBeLessThan(500);
      return [401, 403].includes(response.status);
    };
    for (const [rank, token] of tokens.entries()) expect(await isRefused(token), RANKS[rank]).toBe(rank < least);
    expect(await isRefused(null, { cookie: disabled.cookie })).toBe(least > 0);
  });
});

test("another site cannot write with a person's cookie", async () => {
  const headers = { cookie: people.ADMIN.cookie, origin: "https://elsewhere.example" };
  expect((await server.post("mutation { invite(role: ADMIN) }", {}, null, headers)).errors[0].extensions.code).toBe(
    "FORBIDDEN",
  );
});

test("there is no open sign-up, and a link works once", async () => {
  expect((await server.fetch("/auth/sign-up/email", { method: "POST" }, null)).status).toBe(404);
  const link = await server.ask("mutation { invite(role: MEMBER) }");
  await server.join(link, "first@example.org");
  await expect(server.join(link, "second@example.org")).rejects.toThrow(/used or has expired/);
  await expect(server.join(/\/setup\S+/.exec(server.output)![0], "third@example.org")).rejects.toThrow(
    /used or has expired/,
  );
});

test("the links of an admin end when they cease to be one", async () => {
  const { id, token } = await server.person("ADMIN", "leaving@example.org");
  const link = await server.ask("mutation { invite(role: ADMIN) }", {}, token);
  await server.ask(`mutation { updatePerson(id: "${id}", role: MEMBER) { id } }`);
  await expect(server.join(link, "back@example.org")).rejects.toThrow(/used or has expired/);
});

test("the last admin cannot be disabled or demoted", async () => {
  for (const change of ["disabled: true", "role: MEMBER"]) {
    await expect(server.ask(`mutation { updatePerson(id: "${people.ADMIN.id}", ${change}) { id } }`)).rejects.toThrow(
      /admin/,
    );
  }
});

test("no secret is in the log or in a backup, and a revoked token stops working", async () => {
  const { token, cookie } = await server.person("MEMBER", "revoking@example.org");
  const archive = await (await server.fetch("/backup")).text();
  expect([server.output, archive]).toEqual([
    expect.stringContaining("/graphql"),
    expect.stringContaining("member@example.org"),
  ]);
  for (const secret of [token, cookie.split("=")[1], PASSWORD, server.token])
    expect((server.output + archive).includes(secret)).toBe(false);
  for (const { id } of await server.ask("{ tokens { id } }", {}, token))
    await server.post(`mutation { revokeToken(id: "${id}") }`, {}, null, { cookie });
  await expect(server.ask("{ me { id } }", {}, token)).rejects.toThrow(/^UNAUTHENTICATED/);
});

test("a file's name is only a name, in storage and in headers", async () => {
  const [report] = reports(1, { seed: 70 });
  const [{ recordId }] = Object.values(
    await server.import("open", { '../../Über"\r\nX-Made-Up: 1.pdf': await report.pdf() }),
  );
  const { document } = await server.ask(`{ record(id: "${recordId}") { document { id } } }`);
  const { headers, status } = await server.fetch(`/files/${document.id}`);
  expect([status, headers.get("x-made-up")]).toEqual([200, null]);
  expect(headers.get("content-disposition")).not.toContain("..");
  expect((await server.fetch("/files/..%2Fserver.json")).status).toBe(404);
});

test("a query that is too deep or too costly is refused", async () => {
  for (const query of [
    `{ record(id: "x") { ${"related { ".repeat(14)} id ${"} ".repeat(14)} } }`,
    '{ records(first: 200) { nodes { class { sample(first: 200, seed: "a") { fields { values { text } } } } } } }',
  ]) {
    await expect(server.ask(query)).rejects.toThrow(/^TOO_LARGE/);
  }
});

test("a disabled person cannot sign in, and repeated tries are slowed", async () => {
  expect([401, 403]).toContain((await server.signIn("gone@example.org")).status);
  const statuses = [];
  for (let tries = 0; tries < 11; tries++)
    statuses.push((await server.signIn("admin@example.org", "not the password", from(2))).status);
  expect([statuses[0], statuses.at(-1)]).toEqual([401, 429]);
});
