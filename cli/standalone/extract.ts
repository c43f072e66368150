import { createPool } from "../../extraction/pool/pool.ts";
import { readTextFile } from "../../extraction/syntax/text-file.ts";
import { type ExtractionLine, extractionLine } from "../../extraction/values/json-keys.ts";
import { printEach } from "./each-input.ts";

interface Options {
  template?: string;
  cache: boolean;
  json?: boolean;
}

export async function extractFiles(files: string[], { template: templateFile, cache, json }: Options): Promise<void> {
  const template = templateFile === undefined ? undefined : await checkedTemplate(templateFile);
  const pool = createPool();
  await printEach(files, {
    json,
    concurrency: pool.size,
    async run(file) {
      const layout = await pool.run("read", { file, cache });
      return extractionLine(await pool.run("extract", { layout, template }));
    },
    describe,
  }).finally(() => pool.close());
}

async function checkedTemplate(file: string): Promise<string> {
  const xml = await readTextFile(file);
  (await import("../../extraction/templates/language/parse.ts")).parseTemplate(xml, file);
  return xml;
}

function describe(
  { confidence, confidences, offered, qualifiers, accepted, doubts, fields, ...builtIn }: ExtractionLine,
  file: string,
): string {
  const row = (name: string, text: string): string =>
    `  ${name.padEnd(12)} ${text.length > 300 ? `${text.slice(0, 299)}…` : text}`;
  const described = (name: string, text: unknown): string => {
    const { role, scheme } = qualifiers[name]?.find((value) => value.text === text) ?? {};
    return (role ?? scheme) ? `${String(text)} (${role ?? scheme})` : String(text);
  };
  const textOf = (name: string, value: unknown): string =>
    [value ?? []]
      .flat()
      .map((text) => described(name, text))
      .join("; ");
  const taken = Object.entries({ ...builtIn, ...fields }).flatMap(([name, value]) => {
    const text = textOf(name, value);
    return text ? row(name, text) : [];
  });
  const heldBack = Object.entries(confidences).flatMap(([name, confidenceInNone]) => {
    const text = textOf(name, offered[name]);
    return text ? row(name, `(not taken, ${Math.round(100 * (1 - confidenceInNone))}% sure) ${text}`) : [];
  });
  return [
    file,
    ...taken,
    ...heldBack,
    row(accepted ? "accepted" : "needs review", `confidence ${confidence}`),
    ...(accepted ? [] : doubts.map((doubt) => row("", doubt))),
    "",
  ].join("\n");
}
