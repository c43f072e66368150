import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { beforeAll, expect, test } from "vitest";
import { seriousFaults, useTab } from "../testing/browser.ts";
import { madeUpValue, olderReading, restartAsOlder } from "../testing/made-up/older-reader.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { eventually } from "../testing/recto.ts";
import { restoreAfterwards } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

// All of these people and bodies are made up.
const [ORCID, ROR] = ["0000-0002-1825-0097", "05dxps055"];
const PRINTED = ["Acme Hydro", "Frank Press", "Acme Salt and Sand", "Tide Office"];

function cover() {
  const pdf = new PDFDocument({ size: [600, 800] });
  pdf.fontSize(22).text("Tides and Mosses of the Northern Sound", 80, 100).fontSize(12);
  for (const [at, line] of PRINTED.entries()) pdf.text(line, 80, 200 + 60 * at);
  pdf.text("The tide comes in twice a day, and the moss grows where it does not reach. ".repeat(12), 80, 460);
  pdf.end();
  return buffer(pdf);
}

needing(["chromium"], "the record editor", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  const { press, see } = tab;

  const field = (name) => tab.page.locator(`.fields [name=${name}]`);
  const labelled = (label) => tab.page.getByLabel(label).first();
  const option = (name) => tab.page.getByRole("listbox").getByRole("option", { name });
  const boxes = () => tab.page.locator("[data-field]").evaluateAll((all) => all.map((one) => one.dataset.field));
  const write = (text) => tab.page.keyboard.type(text);
  async function keys(...names) {
    for (const name of names) await tab.page.keyboard.press(name);
  }
  const give = (id, name, ...values) =>
    server.ask("mutation($id: ID!, $fields: [FieldInput!]) { editRecord(id: $id, fields: $fields) { id } }", {
      id,
      fields: [{ name, values }],
    });
  /** A field's values, without what they lack. */
  async function stored(id, name) {
    const { fields } = await server.ask(
      `{ record(id: "${id}") { fields { name values { text language role scheme funder agent { kind orcid ror affiliations } } } } }`,
    );
    const values = fields.find((one) => one.name === name)?.values ?? [];
    return JSON.parse(
      JSON.stringify(values, (key, part) => (key && (part === null || part.length === 0) ? undefined : part)),
    );
  }
  async function open(id) {
    await tab.page.goto(`/work/records/${id}`);
    await tab.page.locator(".fields :focus").waitFor();
    return id;
  }
  const openNew = async (values = {}) => open(await server.create("works", { title: ["Tides"], ...values }));
  async function save() {
    await press(/^Save$/);
    await see("Saved.");
  }
  async function addField(label) {
    await keys("Alt+F");
    await write(label);
    await keys("Enter");
  }
  async function isAccessible() {
    expect(await seriousFaults(tab.page)).toEqual([]);
  }

  beforeAll(() => server.collection("works"));

  test("a typed name is a person's or a body's, with a role, a checked id and affiliations", async () => {
    const id = await openNew();
    // No other test has these names, so no list of completions comes up.
    await field("creator").fill("Apex Tidal");
    await see("It will be stored as “Tidal, Apex”.");
    await press("No, “Apex Tidal” is a body");
    await field("creator").focus();
    await keys("Alt+Enter");
    await labelled("ROR id").fill(`https://ror.org/${ROR}`);
    await keys("Escape", "End", "Enter");
    await write("Lock, Hugo");
    await keys("Alt+Enter");
    await labelled("Role").selectOption("editor");
    await labelled("ORCID iD").fill("0000-0002-1825-0098");
    await see("is not an ORCID iD");
    await isAccessible();
    await press(/^Save$/);
    await tab.page.getByRole("alert").getByText("check digit is wrong").waitFor();
    await labelled("Affiliated with").fill("Tide Office\nMoss Board");
    await labelled("ORCID iD").fill(ORCID);
    await keys("Enter");
    expect(await stored(id, "creator")).toEqual([]);
    await tab.page.reload();
    await see(`person · editor · ORCID ${ORCID}`);
    await save();
    expect(await stored(id, "creator")).toEqual([
      { text: "Apex Tidal", agent: { kind: "BODY", ror: ROR } },
      {
        text: "Lock, Hugo",
        role: "editor",
        agent: { kind: "PERSON", orcid: ORCID, affiliations: ["Tide Office", "Moss Board"] },
      },
    ]);
  });

  test("so is a name that is pointed at", { timeout: 400_000 }, async () => {
    const id = await open((await server.import("works", { "cover.pdf": await cover() }))["cover.pdf"].recordId);
    async function pointAt(line, ...modifiers) {
      const sheet = tab.page.locator(".sheet");
      const { width, height } = (await sheet.boundingBox())!;
      const top = 205 + 60 * PRINTED.indexOf(line);
      await sheet.click({ position: { x: (95 / 600) * width, y: (top / 800) * height }, modifiers });
    }
    // The sheet takes its own shape when its picture has come.
    await tab.page.locator(".sheet img").evaluate((image) => image.decode());
    await field("creator").fill("");
    await pointAt("Acme Hydro");
    await keys("Alt+B");
    await pointAt("Frank Press", "Shift");
    await keys("Alt+P", "Alt+Enter");
    await tab.page.locator(".details :focus").waitFor();
    await labelled("Affiliated with").focus();
    await pointAt("Tide Office");
    await addField("Contributors");
    await field("contributor").fill("");
    await pointAt("Acme Salt and Sand");
    await keys("Alt+Enter");
    await press("as one body");
    await save();
    expect([...(await stored(id, "creator")), ...(await stored(id, "contributor"))]).toEqual([
      { text: "Acme Hydro", agent: { kind: "BODY" } },
      { text: "Press, Frank", agent: { kind: "PERSON", affiliations: ["Tide Office"] } },
      { text: "Acme Salt and Sand", agent: { kind: "BODY" } },
    ]);
  });

  test("a name completes only when it is picked, and then brings its id", async () => {
    await give(await server.create("works", { title: ["Moss"] }), "creator", {
      text: "Quill, Ada",
      agent: { kind: "PERSON", orcid: ORCID },
    });
    const id = await openNew();
    await field("creator").focus();
    for (const leaving of [["Enter"], ["Escape", "Enter"], ["Tab", "Shift+Tab", "Enter"]]) {
      await write("Quill, A");
      await option("Quill, Ada").waitFor();
      await keys(...leaving);
    }
    expect(await field("creator").inputValue()).toBe("Quill, A\n".repeat(3));
    await field("creator").fill("\nMarsh, Ivo");
    await keys("ControlOrMeta+Home");
    await write("Ada Qu");
    await option(ORCID).waitFor();
    await isAccessible();
    await keys("Alt+ArrowDown", "Enter", "Enter");
    await write("Quill, A");
    await option("Quill, Ada").waitFor();
    await keys("ControlOrMeta+Enter");
    await see("Saved.");
    expect(await stored(id, "creator")).toEqual([
      { text: "Quill, Ada", agent: { kind: "PERSON", orcid: ORCID } },
      { text: "Quill, A" },
      { text: "Marsh, Ivo" },
    ]);
  });

  test("another person in a name's place does not get its id", async () => {
    const id = await server.create("works", { title: ["Ice"] });
    await give(id, "creator", { text: "Vane, Osric", agent: { kind: "PERSON", orcid: ORCID } });
    await open(id);
    await field("creator").fill("Vane, Olive");
    await save();
    expect(await stored(id, "creator")).toEqual([{ text: "Vane, Olive" }]);
  });

  test("the type decides which fields are shown, and a thesis's new contributor is its advisor", async () => {
    const id = await openNew();
    const shownFor = async (type) => {
      await field("type").selectOption(type);
      return (await boxes()).slice(7);
    };
    expect(await shownFor("technical report")).toEqual(["series", "seriesNumber"]);
    expect(await shownFor("journal article")).toEqual(["source", "volume", "issue", "pages"]);
    expect(await shownFor("doctoral thesis")).toEqual(["degree", "institution", "contributor"]);
    await labelled("Advisors and other contributors").fill("Farrow, Nell");
    await save();
    expect(await stored(id, "contributor")).toEqual([{ text: "Farrow, Nell", role: "advisor" }]);
  });

  test("values take a language, a scheme or a funder, and one that is outside its list stays", async () => {
    const id = await openNew({
      type: ["Newsletter"],
      language: ["Elvish"],
      identifier: ["9780306406157"],
      source: ["Tide Days"],
      funder: ["Moss Board", "Tide Office"],
      grant: ["T-1"],
      otherAbstract: ["Un.\n\nDeux."],
    });
    for (const [name, label, value] of [
      ["title", "Written in", "fr"],
      ["identifier", "Scheme", "isbn"],
      ["source", "Kind of host", "meeting"],
      ["grant", "Given by", "Tide Office"],
    ]) {
      await field(name).focus();
      await press(/^Details/);
      await labelled(label).selectOption(value);
      await press(/^Close Esc/);
    }
    await field("language").focus();
    await keys("Enter");
    await tab.page.locator("select:focus").selectOption("German");
    await press("Add another to Other abstracts");
    await write("Eins.");
    await keys("Alt+Enter");
    await labelled("Written in").selectOption("de");
    await addField("lic");
    await field("licence").selectOption("CC BY 4.0");
    await save();
    const names = ["title", "identifier", "source", "grant", "type", "language", "otherAbstract", "licence"];
    expect(await Promise.all(names.map((name) => stored(id, name)))).toEqual([
      [{ text: "Tides", language: "fr" }],
      [{ text: "ISBN 9780306406157", scheme: "isbn" }],
      [{ text: "Tide Days", scheme: "meeting" }],
      [{ text: "T-1", funder: "Tide Office" }],
      [{ text: "Newsletter" }],
      [{ text: "Elvish" }, { text: "de" }],
      [{ text: "Un.\n\nDeux." }, { text: "Eins.", language: "de" }],
      [{ text: "CC-BY-4.0" }],
    ]);
  });

  test("a link is picked by searching or by its address, and Enter there approves nothing", async () => {
    const [first, second] = [
      await server.create("works", { title: ["Lichens of the Sound"] }),
      await server.create("works", { title: ["Ferns"] }),
    ];
    const id = await server.create("works", { title: ["Lichens again"] });
    await server.edit(id, {}, "state: NEEDS_REVIEW");
    await open(id);
    await addField("Replaces");
    await write("Zzyzx");
    await see("No other record fits that.");
    await keys("Enter");
    await field("replaces").fill("lichens");
    await option("Lichens of the Sound").waitFor();
    expect(await option(/./).count()).toBe(1);
    await keys("Enter");
    await field("replaces").fill(`${server.url}/records/${second}`);
    await option("Ferns").click();
    await save();
    expect(await stored(id, "replaces")).toEqual([{ text: first }, { text: second }]);
    await press("Remove the link to Lichens of the Sound");
    await press(/^Save$/);
    await eventually(async () => (await stored(id, "replaces")).length === 1);
    expect(await server.ask(`{ record(id: "${id}") { state } }`)).toEqual({ state: "NEEDS_REVIEW" });
  });

  test("a colleague's change of a qualifier alone is told, is a conflict, and outlasts my added name", async () => {
    const id = await openNew({ creator: ["Brindle, Tam"] });
    await field("creator").fill("Brindle, Tam\nMarsh, Ivo");
    await give(id, "creator", { text: "Brindle, Tam", role: "editor" });
    await see(/This record has changed[^]*Creators is now: Brindle, Tam \(editor\)/);
    await press(/^Save$/);
    await see("was changed while you had it open");
    await save();
    expect(await stored(id, "creator")).toEqual([{ text: "Brindle, Tam", role: "editor" }, { text: "Marsh, Ivo" }]);
  });

  test("a newer reading of a role alone is told, and approval stores the role that was seen", async () => {
    const [{ recordId: id }] = Object.values(
      await server.import("works", await filesOf(reports(1, { style: "memo" }))),
    );
    const readAs = (role) =>
      restartAsOlder(server, () => ({
        ...olderReading("memo"),
        values: { title: [madeUpValue("Tides")], contributor: [madeUpValue("Farrow, Nell", { role })] },
      }));
    await readAs("advisor");
    await open(id);
    await field("title").fill("Typed meanwhile");
    await readAs("editor");
    await see(/A newer reading[^]*Contributors is now: Farrow, Nell \(editor\)/);
    await press(/^Approve/);
    await see("Saved");
    expect(await stored(id, "contributor")).toEqual([{ text: "Farrow, Nell", role: "advisor" }]);
  }, 400_000);

  test("an admin's fields have boxes of their kinds, in a new record too", async () => {
    await restoreAfterwards(server);
    for (const [name, input] of [
      ["Budget", "type: NUMBER, required: true, public: false"],
      ["Stage", 'type: CHOICE, choices: ["Draft", "Final"]'],
    ])
      await server.ask(
        `mutation { createField(name: "${name}", input: { label: "${name}", ${input} }) { __typename } }`,
      );
    await tab.page.goto("/work/records/new", { waitUntil: "networkidle" });
    await see("Required · Internal");
    await field("title").fill("Typed in");
    await field("creator").fill("Acme Hydro");
    await keys("Alt+B");
    await field("Budget").fill("plenty");
    await see(/plenty.*number/);
    await field("Budget").fill("1200");
    await addField("Stage");
    await write("F");
    await press("Create and approve");
    await tab.page.waitForURL(/\/records\/\w{26}$/);
    const id = tab.page.url().split("/").at(-1);
    expect(await Promise.all(["creator", "Budget", "Stage"].map((name) => stored(id, name)))).toEqual([
      [{ text: "Acme Hydro", agent: { kind: "BODY" } }],
      [{ text: "1200" }],
      [{ text: "Final" }],
    ]);
  });
});
