import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../../input-error.ts";
import { withGuardedFolder } from "../../../pool/guarded.ts";
import type { OfficeFormat } from "../kinds.ts";
import { writeProfile } from "./profile.ts";

/** Converts what `write` puts at the path that it is given, and answers with the path of the result. */
export type Convert = (
  write: (input: string) => Promise<void>,
  from: OfficeFormat,
  to: "pdf" | "odt" | "odp",
) => Promise<string>;

/** LibreOffice with a profile and a folder of its own, which last until `use` is done. */
export function withLibreOffice<Result>(program: string, use: (convert: Convert) => Promise<Result>): Promise<Result> {
  return withGuardedFolder(async ({ folder, run }) => {
    const profile = join(folder, "profile");
    await writeProfile(profile);
    return use(async (write, from, to) => {
      const input = join(folder, `document.${from}`);
      const results = join(folder, "results");
      await write(input);
      const quietly = [`-env:UserInstallation=${pathToFileURL(profile)}`, "--headless", "--norestore", "--nolockcheck"];
      await run(program, [...quietly, "--convert-to", to, "--outdir", results, input]);
      // Its exit status is 0 either way.
      const result = join(results, `document.${to}`);
      if (existsSync(result)) return result;
      const part = /^(?:pp|odp)/.test(from) ? "Impress" : "Writer";
      throw new InputError(
        "NOT_LAID_OUT",
        `LibreOffice could not open the document. It is damaged, or LibreOffice ${part} is not installed.`,
      );
    });
  });
}
