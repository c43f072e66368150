import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import pMap, { pMapSkip } from "p-map";
import { InputError, messageOf } from "../../extraction/input-error.ts";
import type { Layout } from "../../extraction/layout/model.ts";
import { createPool } from "../../extraction/pool/pool.ts";
import { readTextFile } from "../../extraction/syntax/text-file.ts";
import { constantsAmong } from "../../extraction/templates/learning/constants.ts";
import type { Example } from "../../extraction/templates/learning/examples/example.ts";
import { parseExamples } from "../../extraction/templates/learning/examples/examples-file.ts";
import { MOST_MEMBERS, tellingMembers } from "../../extraction/templates/learning/examples/telling-members.ts";

/** `others` are uncorrected files of the same layout. */
export async function learnFrom(examplesFile: string, others: string[], { cache }: { cache: boolean }): Promise<void> {
  const lines = parseExamples(await readTextFile(examplesFile), examplesFile);
  const pool = createPool();
  const pathOf = (file: string): string => (existsSync(file) ? file : resolve(dirname(examplesFile), file));
  const read = (file: string, path = file): Promise<Layout | typeof pMapSkip> =>
    pool.run("read", { file: path, cache }).catch((error: unknown) => {
      console.error(`${file}: ${messageOf(error)}`);
      process.exitCode = 1;
      return pMapSkip;
    });
  async function exampleOf({ file, ...given }: (typeof lines)[number]): Promise<Example | typeof pMapSkip> {
    const layout = await read(file, pathOf(file));
    return layout === pMapSkip ? pMapSkip : { name: file, layout, ...given };
  }

  try {
    const examples = await pMap(lines, exampleOf, { concurrency: pool.size });
    if (examples.length === 0) throw new InputError("BAD_EXAMPLES", "None of the examples could be read.");
    const corrected = new Set(lines.map(({ file }) => resolve(pathOf(file))));
    const uncorrected = others.filter((file) => !corrected.has(resolve(file)));
    const members = await pMap(tellingMembers(uncorrected), (file) => read(file), { concurrency: pool.size });
    if (uncorrected.length > MOST_MEMBERS)
      console.error(`Looked at ${MOST_MEMBERS} of the ${uncorrected.length} uncorrected files, spread over the list.`);
    const { xml, problems } = await pool.run("learn", { examples, members, constants: constantsAmong(examples) });
    for (const problem of problems) console.error(problem);
    process.stdout.write(xml);
  } finally {
    await pool.close();
  }
}
