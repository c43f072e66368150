import { uniq } from "es-toolkit";
import pMap from "p-map";
import { classify } from "../../extraction/classes/classify.ts";
import { MemoryIndex } from "../../extraction/classes/memory-index.ts";
import { signatureOf } from "../../extraction/classes/signature.ts";
import { createPool } from "../../extraction/pool/pool.ts";
import { printEach } from "./each-input.ts";

/** Nothing is printed until every file is placed, because the last may be the one that gives the first a class. */
export async function classifyFiles(
  files: string[],
  { json, cache }: { json?: boolean; cache: boolean },
): Promise<void> {
  const pool = createPool();
  const distinct = uniq(files);
  const read = await pMap(
    distinct,
    (file) =>
      pool.run("read", { file, cache }).then(
        (layout) => ({ file, signature: signatureOf(layout) }),
        (error: unknown) => ({ file, error }),
      ),
    { concurrency: pool.size },
  ).finally(() => pool.close());

  const index = new MemoryIndex();
  const errors = new Map<string, unknown>();
  for (const outcome of read) {
    if ("error" in outcome) errors.set(outcome.file, outcome.error);
    else await classify(index, outcome.file, outcome.signature);
  }

  await printEach(files, {
    json,
    concurrency: 1,
    async run(file) {
      if (errors.has(file)) throw errors.get(file);
      const classId = index.classOf(file);
      return { class: classId, className: classId && index.nameOf(classId) };
    },
    describe: (result, file) => `${file}: ${result.class ? `class ${result.class}, ${result.className}` : "one-off"}`,
  });
}
