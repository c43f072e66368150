import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPool } from "../../../extraction/pool/pool.ts";
import type { PackageFile, PackageRequest } from "../../../server/library/intake/catalogues/reading/read-package.ts";
import { withScratchFolder } from "../../../server/storage/storage.ts";
import type { Input } from "../inputs.ts";

export const fileOf = ({ place, name }: Input, format?: PackageFile["format"]): PackageFile => ({
  id: randomUUID(),
  path: name,
  format,
  open: async () => place,
});

/** What `readPackage` needs to read catalogues on this machine, and keep nothing of them. */
export function withReadingPlace<Result>(
  use: (place: Pick<PackageRequest, "keep" | "pool" | "scratch" | "output">) => Promise<Result>,
): Promise<Result> {
  const pool = createPool({ size: 1 });
  return withScratchFolder(tmpdir(), (scratch) =>
    use({ keep: async () => {}, pool, scratch, output: join(scratch, "entries.jsonl") }).finally(() => pool.close()),
  );
}
