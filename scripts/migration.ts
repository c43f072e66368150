// `npm run migration NAME` writes the next migration. Given the latest one's name, it writes that one again.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../extraction/package-path.ts";
import { migrationNames } from "../server/database/migrate.ts";
import { currentSchema, schemaDiff } from "./schema-diff.ts";

const name = process.argv[2] ?? "";
if (!/^[a-z][a-z0-9_]*$/.test(name)) {
  console.error("usage: npm run migration lower_case_name");
  process.exit(1);
}

const earlier = migrationNames();
if (earlier.at(-1)?.replace(/^\d+_/, "") === name) earlier.pop();
const latest = earlier.at(-1);
// Each migration keeps the schema that it leads to, for the next to start from.
const previous = latest && readFileSync(packagePath("prisma/migrations", latest, "schema.snapshot"), "utf8");
const schema = currentSchema();
const sql = await schemaDiff(previous, schema);

const folder = packagePath("prisma/migrations", `${String(earlier.length + 1).padStart(4, "0")}_${name}`);
mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/migration.sql`, sql);
writeFileSync(`${folder}/schema.snapshot`, schema);
console.log(`Wrote ${folder}/migration.sql`);
