import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ENVIRONMENT, readSettings } from "../../server/settings.ts";
import { recto } from "../testing/recto.ts";

// What can be checked without a Docker engine.

const SECRET = "a".repeat(32);
const filled = readFileSync("compose.yaml", "utf8").replace(
  /\$\{\w+(?::-([^}]*)|:\?[^}]*)?\}/g,
  (_, usual) => usual ?? SECRET,
);
const { services, volumes } = parse(filled, { merge: true });

test.each(["server", "worker"])("the compose file's %s reaches the other services, with their secrets", (name) => {
  const { databaseUrl, meilisearch, bucket } = readSettings(services[name].environment);
  const [database, search, files] = [databaseUrl, meilisearch.url, bucket.url].map((url) => new URL(url));
  expect(services[name].depends_on).toEqual([database.hostname, search.hostname, files.hostname]);
  expect([database, search, files].map(({ hostname }) => services[hostname].environment)).toMatchObject([
    { POSTGRES_USER: database.username, POSTGRES_PASSWORD: database.password },
    { MEILI_MASTER_KEY: meilisearch.key },
    { AWS_ACCESS_KEY_ID: bucket.accessKey, AWS_SECRET_ACCESS_KEY: bucket.secretKey },
  ]);
  for (const { hostname } of [database, search, files])
    expect(Object.keys(volumes)).toContain(services[hostname].volumes[0].split(":")[0]);
});

test("the compose file passes on every setting", () => {
  const names = [...Object.keys(ENVIRONMENT.shape), "RECTO_OCR_LANGUAGES", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"];
  // The image sets the first, and the bucket of the compose file has no region.
  expect(names.filter((name) => !(name in services.server.environment))).toEqual(["RECTO_DATA", "S3_REGION"]);
});

test("the image starts a file that exists, with commands that it knows", async () => {
  const listed = (name) => JSON.parse(new RegExp(`^${name} (.*)`, "m").exec(readFileSync("Dockerfile", "utf8"))[1]);
  expect(existsSync(listed("ENTRYPOINT")[1])).toBe(true);
  for (const [command, ...flags] of [listed("CMD"), [services.worker.command]]) {
    const { out } = await recto([command, "--help"]);
    for (const part of [`recto ${command}`, ...flags.filter((flag) => flag.startsWith("--"))])
      expect(out).toContain(part);
  }
});
