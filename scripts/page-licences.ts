// Writes the licences of what `next build` has copied into the pages: the packages that they import, and all below those.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../extraction/package-path.ts";
import { licencesIn } from "./licences.ts";
import { dependenciesOf, packagesNamedIn } from "./manifest.ts";

const installed = dependenciesOf(packagePath());
const folders = new Set<string>();

function add(name: string, importer: string): void {
  const folder = [importer, packagePath()].map((one) => join(one, "node_modules", name)).find(existsSync);
  if (!folder || folders.has(folder) || installed.includes(name)) return;
  folders.add(folder);
  for (const dependency of dependenciesOf(folder)) add(dependency, folder);
}

for (const source of ["app", "common"]) {
  for (const file of readdirSync(packagePath(source), { recursive: true, encoding: "utf8" })) {
    if (!/(?<!\.test)\.tsx?$/.test(file)) continue;
    for (const name of packagesNamedIn(readFileSync(packagePath(source, file), "utf8"))) add(name, packagePath());
  }
}
writeFileSync(packagePath(".next/LICENSES.txt"), licencesIn(folders));
