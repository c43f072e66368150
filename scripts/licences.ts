import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { manifestIn } from "./manifest.ts";

const LICENCE_FILE = /licen[cs]e|^notice|^copying/i;

/** The notices that must go with code or data that was copied from the packages in these folders. */
export function licencesIn(folders: Iterable<string>): string {
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = manifestIn(folder);
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), "utf8"));
    return [`== ${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return notices.join("\n\n");
}
