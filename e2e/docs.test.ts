import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { VOCABULARY } from "../extraction/templates/language/vocabulary.ts";
import { reports, saved } from "./testing/made-up/reports.ts";
import { recto } from "./testing/recto.ts";
import { needing, useRecto } from "./testing/suites.ts";

const page = (name) => readFileSync(`docs/${name}.md`, "utf8");
const blocks = (name, language) =>
  [...page(name).matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map(([, code]) => code).join("");

test("the example template reads a bulletin, and every test of the language is described", async () => {
  const [report] = reports(1, { style: "bulletin" });
  const [template] = blocks("templates", "xml").split(/(?<=<\/structdef>)/);
  const files = saved({ "t.xml": template, "report.pdf": await report.pdf() });
  const { lines } = await recto(["extract", "--no-cache", "--json", "--template", ...files]);
  expect(lines()).toMatchObject([{ publisher: "Made-up Press", identifiers: report.truth.identifiers }]);
  expect([...VOCABULARY.keys()].filter((name) => !new RegExp(`\`${name}[(\`]`).test(page("templates")))).toEqual([]);
});

test("the example ontology reads a listing", async () => {
  const html = "<h1>Bikes</h1><ul><li>Red tandem, 54 cm, $300<li>Old roadster, 58 cm, $90<li>Folding bike, $120</ul>";
  const { lines } = await recto([
    "records",
    "--json",
    "--ontology",
    ...saved({ "bikes.ontology": blocks("ontologies", "ontology"), "bikes.html": html }),
  ]);
  expect(lines()[0].records.map(({ fields }) => fields)).toEqual([
    { Kind: ["tandem"], Price: ["300"], Frame: ["54"] },
    { Kind: ["roadster"], Price: ["90"], Frame: ["58"] },
    { Kind: ["folding"], Price: ["120"] },
  ]);
});

needing(["curl", "jq"], "the GraphQL examples", () => {
  const server = useRecto({ RECTO_MEILISEARCH: "off" });
  beforeAll(() => server.collection("reports"));

  test("upload, edit and search", async () => {
    const [file] = saved({ "report.pdf": await reports(1)[0].pdf() });
    const env = { PATH: process.env.PATH, RECTO: server.url, RECTO_TOKEN: (await server.person("CATALOGUER")).token };
    const { stdout } = await promisify(execFile)("bash", ["-ec", blocks("graphql", "sh")], { cwd: dirname(file), env });
    expect(stdout).toContain('{"title":"A Better Title","state":"APPROVED"}');
    expect(stdout).toContain('"total":1');
    expect(stdout).toContain('{"name":"title","confidence":1}');
  });

  test("require fields, and read again", async () => {
    const answers = [];
    for (const query of blocks("graphql", "graphql").split(/(?<=^\})\n(?=\S)/m)) answers.push(await server.ask(query));
    expect(answers).toEqual([{ requiredFields: ["date", "publisher"] }, [], 0, null, []]);
  });
});
