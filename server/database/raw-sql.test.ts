// No type checks raw SQL. So each statement is found in the source and prepared by a migrated database.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { memoize, uniq } from "es-toolkit";
import { parseAst } from "rolldown/parseAst";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newFolder } from "../../e2e/testing/recto.ts";
import { withMigratedDatabase } from "../../e2e/testing/setup/empty-database.ts";

/** The functions with a statement that is put together as they run. Only the tests that reach those check them. */
const UNCHECKED = [
  "countFindable",
  "countPublications",
  "countRecordsIn",
  "findProfile",
  "fullestClasses",
  "insert",
  "lackingPhrases",
  "listPublications",
  "lockRows",
  "outdatedIn",
  "spellingsLike",
  "sumsBy",
  "updateRows",
  "worksOf",
];

/** For a rule of access, whose text depends on the caller. */
const STAND_INS = { rows: `"collectionId" IS NOT NULL`, sql: `NOT "Collection".deleted` };

function* nodesIn(value, parent = undefined) {
  if (typeof value !== "object" || value === null) return;
  const node = value.type ? value : parent;
  if (node !== parent) yield Object.defineProperty(node, "parent", { value: parent, configurable: true });
  for (const child of Object.values(value)) yield* nodesIn(child, node);
}

const nodesOf = memoize((file) => {
  const source = readFileSync(file, "utf8");
  return [...nodesIn({ ...parseAst(source, { lang: "ts" }), file, source })];
});
const ancestorsOf = (node) => (node.parent ? [node.parent, ...ancestorsOf(node.parent)] : []);
const programOf = (node) => ancestorsOf(node).at(-1);
const textOf = (node) => (node ? programOf(node).source.slice(node.start, node.end) : "");

/** What a name stands for: its nearest declaration, through any import. */
function declarationOf(use, name = use.name) {
  const program = programOf(use);
  const declares = (node) => (node.id ?? node.local)?.name === name || (node.typeAnnotation && node.name === name);
  const scopeOf = (node) => ancestorsOf(node).find(({ body }) => body);
  const found = nodesOf(program.file).findLast((node) => declares(node) && ancestorsOf(use).includes(scopeOf(node)));
  if (found?.type !== "ImportSpecifier") return found;
  const from = found.parent.source.value;
  if (!from.startsWith(".") || from.includes("/generated/")) return undefined;
  return declarationOf(nodesOf(join(dirname(program.file), from))[1], found.imported.name);
}

class Unreadable extends Error {}

/** The SQL of a template or a `${}`. `branch` says which side of each condition to take. Anything else is a parameter. */
function sqlOf(node, branch) {
  if (node.type === "TaggedTemplateExpression") {
    const { quasis, expressions } = node.quasi;
    return quasis.map(({ value }, at) => (at ? sqlOf(expressions[at - 1], branch) : "") + value.cooked).join("");
  }
  if (node.type === "ConditionalExpression") return sqlOf(node[branch], branch);
  if (textOf(node) === "Prisma.empty") return "";
  if (textOf(node).startsWith("Prisma.")) throw new Unreadable();
  const named = node.callee ?? node;
  if (named.name === "rowsOf" && node.arguments[0].value)
    return `jsonb_populate_recordset(NULL::"${node.arguments[0].value}", $?::jsonb)`;
  if (node.callee?.property && Object.hasOwn(STAND_INS, named.property.name)) return STAND_INS[named.property.name];
  const declared = named.type === "Identifier" ? declarationOf(named) : undefined;
  if (textOf(declared?.typeAnnotation) === ": Prisma.Sql") throw new Unreadable();
  if (!node.callee) return declared?.init ? sqlOf(declared.init, branch) : "$?";
  const { returnType, body } = declared?.init ?? declared ?? {};
  if (textOf(returnType) !== ": Prisma.Sql") return "$?";
  return sqlOf(body.type === "BlockStatement" ? body.body.at(-1).argument : body, branch);
}

/** The columns that a type of rows demands, as far as it is written out. */
function columnsOf(type) {
  if (!type) return [];
  if (type.type === "TSPropertySignature") return type.optional ? [] : [type.key.name];
  if (type.type === "TSLiteralType") return [type.literal.value];
  const name = type.typeName ?? type.expression;
  const [first, second] = type.typeArguments?.params ?? [];
  if (name?.name === "Promise") return columnsOf(first);
  if (name?.name === "Pick") return columnsOf(second);
  if (name?.name === "Omit") return columnsOf(first).filter((column) => !columnsOf(second).includes(column));
  if (name) return name.name ? columnsOf(declarationOf(name)) : [];
  const parts = [type.typeAnnotation, type.elementType, type.elementTypes, type.types, type.members];
  return [...parts, type.extends, type.body?.body].flat().flatMap(columnsOf);
}

function rowTypeOf({ typeArguments, parent }) {
  if (parent.type === "ReturnStatement") return typeArguments?.params[0] ?? parent.parent.parent.returnType;
  return typeArguments?.params[0] ?? parent.parent.id?.typeAnnotation;
}

const statements = ["cli", "server", "workers"]
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
  .filter((file) => /(?<!\.test)\.ts$/.test(file) && !file.includes("generated"))
  .filter((file) => /\$(?:query|execute)Raw/.test(readFileSync(file, "utf8")))
  .flatMap((file) => nodesOf(file).filter(({ property }) => /^\$(?:query|execute)Raw/.test(property?.name ?? "")))
  .map(({ parent: node }) => {
    const { file, source } = programOf(node);
    const name = ancestorsOf(node).findLast(({ id }) => id)?.id.name;
    const place = `${file}:${source.slice(0, node.start).split("\n").length}`;
    try {
      if (!node.quasi) throw new Unreadable();
      const texts = uniq(["consequent", "alternate"].map((branch) => sqlOf(node, branch)));
      return { name, place, texts, columns: columnsOf(rowTypeOf(node)) };
    } catch (error) {
      if (error instanceof Unreadable) return { name, place };
      throw error;
    }
  });

const numbered = (text) => text.split("$?").reduce((sql, piece, at) => `${sql}$${at}${piece}`);

let db;
beforeAll(async () => {
  db = await PGlite.create(join(withMigratedDatabase(newFolder(), {}), "database"));
});
afterAll(() => db.close());

test.for(statements.filter(({ texts }) => texts))("$name has SQL that fits the tables", async (statement) => {
  for (const text of statement.texts) {
    const prepared = await db.describeQuery(numbered(text)).catch((error) => {
      throw new Error(`${statement.place}: ${error.message}`);
    });
    const returned = prepared.resultFields.map(({ name }) => name);
    const missing = statement.columns.filter((column) => !returned.includes(column));
    expect(missing, `${statement.place} returns only ${returned.join(", ")}`).toEqual([]);
  }
});

test("only the known statements are left unchecked", () => {
  const unchecked = statements.filter(({ texts }) => !texts).map(({ name }) => name);
  expect(unchecked.toSorted()).toEqual(UNCHECKED);
});
