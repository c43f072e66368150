import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { zip } from "es-toolkit";
import pMap from "p-map";
import { z } from "zod";
import { splitAt } from "../../common/non-empty.ts";
import { InputError, messageOf } from "../input-error.ts";
import { createPool } from "../pool/pool.ts";
import { readTextFile } from "../syntax/text-file.ts";
import type { Texts } from "../values/model.ts";
import type { Labelled } from "./document.ts";
import { loadVerdicts } from "./verdicts.ts";

const texts = z.union([z.string(), z.array(z.string())]).nullish();

/** A line of truth.jsonl. Other keys are passed over. */
const TRUTH = z.object({
  file: z.string(),
  title: texts,
  alternativeTitle: texts,
  creators: texts,
  date: texts,
  identifier: texts,
  otherIdentifiers: texts,
  publisher: texts,
  abstract: texts,
  language: texts,
  lacks: z.array(z.string()).optional(),
  series: z.string().optional(),
  lookalikes: z.string().optional(),
  source: z.object({ repo: z.string().optional() }).optional(),
});

type Truth = z.infer<typeof TRUTH>;

/** The documents that each folder's truth.jsonl labels. Their layouts are cached, since OCR takes long. */
export async function readFolders(folders: string[], onRead: (done: number, all: number) => void): Promise<Labelled[]> {
  const lists = await Promise.all(
    folders.map(async (folder) => (await truthsIn(folder)).map((truth) => ({ folder, truth }))),
  );
  const entries = lists.flat();
  const sources = joinedSources(entries.map(({ truth }) => truth));
  const verdicts = await loadVerdicts();
  const pool = createPool();
  let done = 0;
  async function read([{ folder, truth }, source]: [(typeof entries)[number], string]): Promise<Labelled> {
    const path = join(folder, truth.file);
    const layout = await pool.run("read", { file: path, cache: true }).catch((cause: unknown) => {
      throw new InputError("BAD_EXAMPLES", `${path}: ${messageOf(cause)}`, { cause });
    });
    const id = hash("sha256", await readFile(path)).slice(0, 12);
    const series = truth.lookalikes ?? (truth.series === "misc" ? undefined : truth.series);
    done++;
    onRead(done, entries.length);
    return {
      id,
      file: truth.file,
      folder,
      source,
      series,
      layout,
      values: valuesOf(truth),
      verdicts: verdicts.get(id) ?? {},
    };
  }
  return pMap(zip(entries, sources), read, { concurrency: 2 * pool.size }).finally(() => pool.close());
}

async function truthsIn(folder: string): Promise<Truth[]> {
  const file = join(folder, "truth.jsonl");
  return (await readTextFile(file)).split("\n").flatMap((line, at) => {
    if (!line.trim()) return [];
    try {
      return TRUTH.parse(JSON.parse(line));
    } catch (cause) {
      const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : "This is not JSON.";
      throw new InputError("BAD_EXAMPLES", `${file}, line ${at + 1}: ${problem}`, { cause });
    }
  });
}

function valuesOf(truth: Truth): Texts {
  const list = (...given: Truth["title"][]): string[] => given.flatMap((value) => value ?? []).filter(Boolean);
  const given = {
    title: list(truth.title, truth.alternativeTitle),
    creator: list(truth.creators),
    date: list(truth.date),
    identifier: truth.identifier ? list(truth.identifier, truth.otherIdentifiers) : [],
    publisher: list(truth.publisher),
    abstract: list(truth.abstract),
    language: list(truth.language),
  };
  const lacks = truth.lacks?.map((key) => (key === "creators" ? "creator" : key)) ?? [];
  return Object.fromEntries(
    Object.entries(given).filter(([field, values]) => values.length > 0 || lacks.includes(field)),
  );
}

/** A source is a file's first folder. Those that share a repository become one. A folder of one-offs, `misc`, joins none. */
export function joinedSources(truths: Pick<Truth, "file" | "source">[]): string[] {
  const parents = new Map<string, string>();
  function rootOf(name: string): string {
    const parent = parents.get(name);
    return parent === undefined ? name : rootOf(parent);
  }
  const names = truths.map(({ file, source }) => {
    const [folder] = splitAt(file, "/");
    const repository = source?.repo ?? folder;
    if (folder !== "misc" && rootOf(repository) !== rootOf(folder)) parents.set(rootOf(repository), rootOf(folder));
    return repository;
  });
  return names.map(rootOf);
}
