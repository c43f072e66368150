import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { buildSchema, isSpecifiedScalarType } from "graphql";
import { expect, test } from "vitest";

const committed = readFileSync("schema.graphql", "utf8");

test("schema.graphql is the server's schema", () => {
  const script = `import { printSchema } from "graphql";
    import { schema } from "./dist/server/graphql/schema.js";
    console.log(printSchema(schema));`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }).trim()).toBe(
    committed.trim(),
  );
});

test("every type and field has a description", () => {
  const types = Object.values(buildSchema(committed).getTypeMap()).filter(
    (type) => !type.name.startsWith("__") && !isSpecifiedScalarType(type),
  );
  const parts = types.flatMap((type) => [type, ...Object.values("getFields" in type ? type.getFields() : {})]);
  expect(parts.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});
