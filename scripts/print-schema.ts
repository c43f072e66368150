// `npm run schema` writes schema.graphql, from which the app's types are generated.
import { writeFileSync } from "node:fs";
import { printSchema } from "graphql";
import { packagePath } from "../extraction/package-path.ts";
import { schema } from "../server/graphql/schema.ts";

writeFileSync(packagePath("schema.graphql"), `${printSchema(schema)}\n`);
