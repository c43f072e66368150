import { readdirSync, readFileSync } from "node:fs";
import { bindMigrationAwareSqlAdapterFactory, type SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import type { DiffTarget, SchemaEngine } from "@prisma/schema-engine-wasm";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { packagePath } from "../extraction/package-path.ts";

// Prisma's native schema engine is a download from outside npm, so its WebAssembly build writes the SQL.

interface Bindings {
  __wbg_set_wasm(exports: object): void;
  SchemaEngine: typeof SchemaEngine;
}

declare const WebAssembly: {
  instantiate(bytes: Uint8Array, imports: object): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
};

async function loadEngine(schema: string): Promise<SchemaEngine> {
  const wasm = readFileSync(packagePath("node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
  const engine = bindings as unknown as Bindings;
  engine.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  // Comparing two schema texts needs no database, but the engine wants to hold a connection to one.
  const nobody = { provider: "postgres", adapterName: "none" } as const;
  const connect = async (): Promise<SqlDriverAdapter> => ({
    ...nobody,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: async () => {},
    startTransaction: () => Promise.reject(new Error("There is no database.")),
    dispose: async () => {},
  });
  const adapter = bindMigrationAwareSqlAdapterFactory({ ...nobody, connect, connectToShadowDb: connect });
  return engine.SchemaEngine.new({ datamodels: [["schema.prisma", schema]] }, () => {}, adapter);
}

/** The files of prisma/schema as one text. */
export function currentSchema(): string {
  const folder = packagePath("prisma/schema");
  return readdirSync(folder)
    .toSorted()
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"))
    .join("\n");
}

/** The SQL that leads from one schema, or from nothing, to another. */
export async function schemaDiff(from: string | undefined, to: string): Promise<string> {
  const target = (content: string | undefined): DiffTarget =>
    content === undefined ? { tag: "empty" } : { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] };
  const engine = await loadEngine(to);
  const { stdout } = await engine.diff({
    from: target(from),
    to: target(to),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout ?? "";
}
