import { createPool } from "../extraction/pool/pool.ts";
import { readTextFile } from "../extraction/syntax/text-file.ts";
import { wordDoubt } from "../extraction/values/doubts.ts";
import { jsonFields } from "../extraction/values/json-keys.ts";
import { DEFAULT_THRESHOLD, type Extraction, isAccepted } from "../extraction/values/model.ts";
import { printEach } from "./each-input.ts";

interface Options {
  template?: string;
  cache: boolean;
  json?: boolean;
}

type Line = Record<string, string | string[] | number | boolean | null>;

export async function extractFiles(files: string[], { template: templateFile, cache, json }: Options): Promise<void> {
  const template = templateFile === undefined ? undefined : await checkedTemplate(templateFile);
  const pool = createPool();
  await printEach(files, {
    json,
    concurrency: pool.size,
    run: async (file) => lineOf(await pool.run("extractFile", { file, cache, template })),
    describe,
  }).finally(() => pool.close());
}

async function checkedTemplate(file: string): Promise<string> {
  const xml = await readTextFile(file);
  (await import("../extraction/templates/parse.ts")).parseTemplate(xml, file);
  return xml;
}

function lineOf(extraction: Extraction): Line {
  return {
    ...jsonFields(extraction.values),
    restriction: extraction.restriction ?? null,
    confidence: extraction.confidence,
    accepted: isAccepted(extraction, DEFAULT_THRESHOLD),
    doubts: extraction.doubts.map(wordDoubt),
  };
}

function describe({ confidence, accepted, doubts, ...fields }: Line, file: string): string {
  const row = (name: string, text: string): string =>
    `  ${name.padEnd(13)}${text.length > 300 ? `${text.slice(0, 299)}…` : text}`;
  const filled = Object.entries(fields).map(([name, value]) => [name, [value ?? []].flat().join("; ")] as const);
  return [
    file,
    ...filled.filter(([, text]) => text).map(([name, text]) => row(name, text)),
    row(accepted ? "accepted" : "needs review", `confidence ${confidence}`),
    ...(accepted ? [] : (doubts as string[]).map((doubt) => row("", doubt))),
    "",
  ].join("\n");
}
