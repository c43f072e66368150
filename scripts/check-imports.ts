// Fails if a release loads a package that only a clone has, or installs one that it never loads.
// Usage: check-imports.js FOLDER_OF_THE_INSTALLED_RELEASE
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { packagePath } from "../extraction/package-path.ts";
import { dependenciesOf, packageOf, packagesNamedIn } from "./manifest.ts";

/** No code of Recto's spells these out: Next loads the first two, and the last is found by a language's code. */
const LOADED_UNNAMED = ["react", "react-dom", "@tesseract.js-data/eng"];
/** How the built pages load what they do not hold themselves. */
const PAGES_EXTERNAL = /\.[xy]\("([^"]+)"/g;

const [release = "."] = process.argv.slice(2);

function codeIn(folder: string): string[] {
  return readdirSync(join(release, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".js"))
    .map((file) => readFileSync(join(release, folder, file), "utf8"));
}

const externalsOfPage = (code: string): string[] =>
  [...code.matchAll(PAGES_EXTERNAL)].flatMap(([, specifier]) => (specifier ? packageOf(specifier) : []));

const loaded = new Set([
  ...LOADED_UNNAMED,
  ...codeIn("dist").flatMap(packagesNamedIn),
  ...codeIn(".next/server").flatMap(externalsOfPage),
]);
const dependencies = dependenciesOf(release);
const isInClone = (name: string): boolean => !isBuiltin(name) && existsSync(packagePath("node_modules", name));

const faults = [
  ...[...loaded]
    .filter((name) => isInClone(name) && !dependencies.includes(name))
    .map((name) => `The release loads ${name}, which is not among the dependencies in package.json.`),
  ...dependencies
    .filter((name) => !loaded.has(name))
    .map((name) => `The release never loads ${name}, so it belongs among the devDependencies.`),
];
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exit(1);
