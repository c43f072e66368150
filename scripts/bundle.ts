// Joins the compiled modules into a few files. Finding and opening 2,300 of them was nearly half of a server's start.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type OutputOptions } from "rolldown";
import { packagePath } from "../extraction/package-path.ts";

/** These stay in `node_modules`, since they look for files or native code beside their own. */
const SELF_LOCATING = ["@napi-rs/canvas", "pdfkit", "pg-native", "sharp", "tesseract.js"];
/** And these gain nothing: one is seldom loaded, and the other is a single large file. */
const NOT_WORTH_COPYING = ["minio", /^@prisma\/client\/runtime\/query_compiler/];
/** es-toolkit is a file for each of its hundreds of helpers. */
const LARGE_FILE_PACKAGES = /^(?!es-toolkit)[^./]/;
const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|notice)/i;

const outputIn = (folder: string): OutputOptions => ({
  dir: packagePath(folder),
  comments: { jsdoc: false },
  // Otherwise a class may be renamed, and a module may run before one that it was imported after.
  keepNames: true,
  strictExecutionOrder: true,
});

function licencesOf(modules: string[]): string {
  const folders = new Set(modules.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
    return [`== ${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return notices.join("\n\n");
}

const { output } = await build({
  platform: "node",
  input: [packagePath("dist/cli/main.js"), packagePath("dist/cli/library/temporary.js")],
  external: [...SELF_LOCATING, ...NOT_WORTH_COPYING],
  output: outputIn("dist/bundled/command"),
});
const modules = output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
writeFileSync(packagePath("dist/bundled/command/LICENSES.txt"), licencesOf(modules));

// The packages that read documents are a few large files each, so only Recto's own modules are joined here.
await build({
  platform: "node",
  input: packagePath("dist/extraction/pool/worker.js"),
  external: LARGE_FILE_PACKAGES,
  output: outputIn("dist/bundled/pool"),
});
