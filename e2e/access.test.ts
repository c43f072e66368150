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
import { AUTH_ROUTES } from "../server/auth/auth.ts";
import { PASSWORD } from "./testing/recto.ts";
import { filesOf, reports } from "./testing/reports.ts";
import { useRecto } from "./testing/suites.ts";

const RANKS = ["VISITOR", "MEMBER", "CATALOGUER", "ADMIN"];

/** The least rank that is not refused. Where that is a visitor, the visibility rule still leaves things out. */
const FIELDS = {
  VISITOR:
    "appearance ownPage ownPages agent browse collection collections document fieldDefinitions vocabulary library link me record records search shippedTemplates templateTests words join resetPassword invitedAddress isDepositor",
  MEMBER: `anatomy changeSet changeSets class classes documents evaluation ontologies ontology status tokens createToken revokeToken
    deposit myDeposits depositCollections saveDeposit submitDeposit takeBackDeposit deleteDeposit removeDepositFile`,
  CATALOGUER: `duplicates import imports nameVariants reviewCount reviewQueue houseForm previewOperation previewSpreadsheet addUrl adoptAgreedValues applyOperation applySpreadsheet approveClass
    approveImport awaitedFiles declareFiles createRecord decideRecords editFile orderFiles removeFile editRecord keepApart mergeRecords retryImport startImport undo
    setDriveOptions finishSending collectionsOfFolders watchedFolders watchedFilesSent watchFolder noteWatchedFiles reportWatching forgetWatchedFolder
    keptApart undoKeepApart
    waitingDeposits waitingDepositCount approveDeposit returnDeposit
    previewConstant setConstant completeName previewField
    continueImport knownEntries leftoverTargets looksLikeCatalogue prepareCatalogues undoImport listingPage readListingAgain`,
  ADMIN: `checkOntology harvests measuredOntology people previewTemplate verifyOriginals visits createCollection decideChunk
    invitations inviteByMail revokeInvitation outbox
    deleteCollection invite loadSamples mergeClasses moveDocuments offerReset recoverAdmin removeHarvest renameClass repairIndex
    saveOntology saveTemplate setTitlePage splitClass switchTemplate startHarvest tryOntology updateCollection updateLibrary updatePerson useTemplate
    deleteOntology setOntologyAutomatic previewListingLesson saveListingLesson
    previewAppearance updateAppearance saveOwnPage removeOwnPage usage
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
  Collection: "defaults description name public recordCount requiredFields sharesHarvested slug threshold version",
  Default: "name values",
  Document: "id mediaType name pageCount plainPages sha256 size state titlePage url",
  Facet: "max min name values",
  FacetValue: "count value",
  Field: "confidence name partlyVerified values verified",
  FieldDefinition: "choices dublinCore facet label name origin public qualifiers repeatable required retired type",
  File: "access document embargoedUntil id label main mediaType name open url",
  Hit: "passage record words",
  IndexEntry: "count text",
  Library: "adminEmail name needsSetup oaiName oaiUrl oaiWarnings openId sendsMail",
  ListedField: "name twin",
  Logo: "faintOn height url width",
  MetaTag: "content name",
  OwnPage: "slug text title version",
  OwnPageName: "slug title",
  Palette: "dark light",
  Passage: "documentId page text",
  Person: "disabled email id name role",
  Record:
    "abstract access embargoedUntil files citation citations collection confidence creators date document fields filesPublic id identifiers jsonLd metaTags links public publisher related sources state title updatedAt url usage version",
  RecordLink: "field inverse label record",
  Region: "height width x y",
  Repair: "after before kind note",
  SearchResult: "facets hits limited next total",
  Shades: "accent onAccent wash",
  ShippedTemplate: "file xml",
  // Its text and repairs, and a value's doubts and printed form, only while nothing closes them: see closed.test.ts.
  // Its listing's id is null except to cataloguers: see listings.test.ts.
  KeptLeftover: "name values",
  // Its leftovers only for members: see moving-in.test.ts.
  Source: "address closed document gone id kind leftovers listingId ontology ontologyFields repairs text",
  Spelling: "agentId count text",
  Usage: "downloads views",
  Value:
    "agent box confidence doubts end funder language page printed role rule scheme sourceId start text url verified",
  Vocabulary: "hostSchemes identifierSchemes roles",
  Word: "apart box line text",
};

/** Their other fields: the least rank, and the way to each from a record. Whatever lies behind one has its rule. */
const GUARDED = {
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
    POST/auth/forgot-password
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

const server = useRecto({ RECTO_MEILISEARCH: "off", RECTO_LOG: "debug", RECTO_PROXIES: "1" });
/** Sign-ins are counted by address, so a test that makes many gives one of its own, from the range for examples. */
const from = (host) => ({ "x-forwarded-for": `192.0.2.${host}` });
const people = {};
let tokens, disabled;

beforeAll(async () => {
  for (const role of RANKS.slice(1)) people[role] = await server.person(role);
  tokens = RANKS.map((rank) => people[rank]?.token ?? null);
  disabled = await server.person("ADMIN", "gone@example.org");
  await server.ask(`mutation { updatePerson(id: "${disabled.id}", disabled: true) { id } }`);
});

const schema = buildSchema(readFileSync("schema.graphql", "utf8"));

describe("every field within an answer has a rule, and keeps it", () => {
  let recordId;
  beforeAll(async () => {
    await server.collection("open");
    const made = [
      ...reports(1, { style: "survey", stamp: "CONFIDENTIAL" }),
      ...reports(1, { style: "survey", seed: 1 }),
    ];
    ({ recordId } = (await server.import("open", await filesOf(made)))[made[0].name]);
    await server.edit(recordId, { subject: ["Tides"] }, "state: APPROVED filesPublic: true");
    const added = [await reports(1, { seed: 2, stamp: "CONFIDENTIAL" })[0].pdf(), "%PDF-1.4 cut short"];
    for (const body of added) {
      const { id } = await (
        await server.fetch(`/records/${recordId}/files?name=a.pdf`, { method: "POST", body })
      ).json();
      await server.ask(`mutation { editFile(recordId: "${recordId}", id: "${id}", access: OPEN) { id } }`);
    }
  });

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
      told.push(hasLeaf((await server.post(`{ record(id: "${recordId}") { ${way} } }`, {}, token)).data));
    expect(told).toEqual(RANKS.map((_rank, at) => at >= RANKS.indexOf(least)));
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
    for (const token of tokens) codes.push(await codeFor(token));
    expect(
      codes.map((code) => /UNAUTHENTICATED|FORBIDDEN/.test(code)),
      codes.join(),
    ).toEqual(RANKS.map((_, rank) => rank < least));
    expect(codes.join()).not.toMatch(/INTERNAL|GRAPHQL/);
    expect(await codeFor(disabled.token)).toBe("UNAUTHENTICATED");
    expect(await codeFor(null, { cookie: disabled.cookie })).toBe(codes[0]);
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
  const { token, cookie } = people.MEMBER;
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
