// The reading process that the libraries of one test process share. `host.js` needs it, hence plain JavaScript and `dist`.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import writeFileAtomic from "write-file-atomic";
import { createPool } from "../../../dist/extraction/pool/pool.js";

/** The same input gives the same result, and they write no file. */
const REPEATABLE = ["read", "readWithFindings", "extract", "learnAndTry", "render", "text", "words"];

const pool = createPool({ size: 1, idleMs: 3_600_000 });

/** Each run of the tests has a temporary folder of its own, so no result outlives the code that made it. */
function placeOfResult(name, { file, ...input }) {
  if (!REPEATABLE.includes(name) || (file && !existsSync(file))) return undefined;
  const hash = createHash("sha256")
    .update(JSON.stringify(input))
    .update(file ? readFileSync(file) : "");
  return join(tmpdir(), `${name}-${hash.digest("hex")}`);
}

/**
 * A new process takes as long over its first document as over the next ten, so this one is never closed. Many suites
 * import the same made-up reports, and each is read once in a run.
 */
export const sharedPool = () => ({
  size: 1,
  async run(name, input, options) {
    const place = placeOfResult(name, input);
    if (place && existsSync(place)) return deserialize(readFileSync(place));
    const result = await pool.run(name, input, options);
    if (place) writeFileAtomic.sync(place, serialize(result), { fsync: false });
    return result;
  },
  close: async () => {},
});
