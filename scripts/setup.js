// Installs and builds whatever is missing or stale. It runs before anything is installed, hence plain JavaScript.
//   --installed   npm has just installed the packages
//   --no-app      leave out the web pages, which take longest
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const STAMPS = "node_modules/.cache/recto";
const NODE_SOURCES = ["bench", "cli", "common", "extraction", "samples", "scripts", "server", "workers"];
const ENVIRONMENT = {
  ...process.env,
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  // `prisma generate` never runs its native engine, but would download one unless told of some file.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
};

/** @param {string} command @param {string[]} args @returns {void} */
function run(command, ...args) {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    env: ENVIRONMENT,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status === 0) return;
  console.error(error?.message ?? stdout + stderr);
  process.exit(1);
}

/** @param {string} name @param {string[]} args @returns {void} */
const tool = (name, ...args) => run(join("node_modules/.bin", name), ...args);

/** @param {string} path @returns {string[]} */
function filesAt(path) {
  if (!existsSync(path) || /\.test\.ts$|\/(testing|generated)$/.test(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

/**
 * Does a step unless its inputs are as they were last time and its output is there.
 * @param {{ name: string, inputs: string[], output: string, build: () => void }} step
 * @returns {void}
 */
function ensure({ name, inputs, output, build }) {
  const hash = createHash("sha256");
  for (const file of ["package-lock.json", ...inputs].flatMap(filesAt)) hash.update(file).update(readFileSync(file));
  const stamp = hash.digest("hex");
  const stampFile = join(STAMPS, name.replaceAll(" ", "-"));
  if (existsSync(output) && existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;
  console.error(`Preparing ${name}...`);
  rmSync(stampFile, { force: true });
  build();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stampFile, stamp);
}

ensure({
  name: "the packages",
  inputs: [],
  output: "node_modules/.bin/tsc",
  // No package needs its install script, and ours would only call this file again.
  build: () =>
    process.argv.includes("--installed")
      ? undefined
      : run("npm", "install", "--no-save", "--include=dev", "--ignore-scripts"),
});
ensure({
  name: "the database client",
  inputs: ["prisma/schema"],
  output: "server/generated",
  build: () => run("npm", "exec", "--no", "--", "prisma", "generate", "--schema", "prisma/schema"),
});
ensure({
  name: "the server",
  inputs: [...NODE_SOURCES, "prisma/schema", "package.json", "tsconfig.json"],
  output: "dist/bundled/command/main.js",
  build() {
    rmSync("dist", { recursive: true, force: true });
    tool("tsc", "--noCheck");
    run(process.execPath, "dist/scripts/bundle.js");
  },
});
if (!process.argv.includes("--no-app") && existsSync("app")) {
  ensure({
    name: "the web pages",
    inputs: ["app", "common", "schema.graphql", "next.config.js", "codegen.yml"],
    output: ".next/BUILD_ID",
    build() {
      tool("graphql-codegen");
      tool("next", "build");
      run(process.execPath, "dist/scripts/page-licences.js");
    },
  });
}
