import { readFileSync } from "node:fs";
import { join } from "node:path";

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

export const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

export const dependenciesOf = (folder: string): string[] => Object.keys(manifestIn(folder).dependencies ?? {});

/** "@prisma/client" for "@prisma/client/runtime". */
export const packageOf = (specifier: string): string =>
  specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

const STATIC_IMPORT = /\b(?:from|import) "/;
/** A bundler numbers the `require` of each module, as `require$1`. */
const LOADING_CALL = /(?:import|require[$\d]*|resolve|createRequire[$\d]*\(import\.meta\.url\))\(["`]/;
const SPECIFIER = /([@\w][^"`\s]*)/;
const LOADING = new RegExp(`(?:${STATIC_IMPORT.source}|${LOADING_CALL.source})${SPECIFIER.source}`, "g");

/** The packages that some code imports, requires or resolves. Prose can look the same, so not each is a real package. */
export const packagesNamedIn = (code: string): string[] =>
  [...code.matchAll(LOADING)].flatMap(([, specifier]) => (specifier ? packageOf(specifier) : []));
