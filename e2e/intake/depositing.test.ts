import { createHash } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { reports } from "../testing/made-up/reports.ts";
import { MailServer } from "../testing/mail-server.ts";
import { eventually } from "../testing/recto.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { onOneDatabase, useRecto } from "../testing/suites.ts";

const PUBLIC = "http://library.example.org";
const DEPOSIT = `id version state title note embargoUntil fields { name values typed } files { id name reading restriction unread }
  record { id } sameFileIn { id }`;

onOneDatabase(["chromium"], "deposits and mail", (environment) => {
  const mail = new MailServer();
  beforeAll(async () => {
    await mail.start();
    Object.assign(environment, { SMTP_URL: mail.url, SMTP_FROM: "The library <library@example.org>" });
    return () => mail.stop();
  });
  const server = useRecto(Object.assign(environment, { RECTO_MEILISEARCH: "off", RECTO_URL: PUBLIC }));
  const tab = useTab(server);
  let ada, ben, cataloguer;

  const send = (path, body, token = ada.token) =>
    server.fetch(path, { method: "POST", body: Buffer.from(body) }, token);
  const look = (id, token = ada.token) => server.ask(`{ deposit(id: "${id}") { ${DEPOSIT} } }`, {}, token);
  const read = (id) => eventually(() => look(id).then((one) => one.files.every(({ reading }) => !reading) && one));
  async function begin(body, name = "work.pdf", token = ada.token) {
    return (await (await send(`/deposits?collection=papers&name=${name}`, body, token)).json()).id;
  }
  const inputOf = (values, more = {}) => ({
    fields: Object.entries(values).map(([name, text]) => ({ name, values: [{ text }] })),
    ...more,
  });
  const act = (verb, id, token, input = {}, more = "") =>
    server.ask(
      `mutation($input: DepositInput) { ${verb}Deposit(id: "${id}", input: $input ${more}) ${verb === "return" ? "" : `{ ${DEPOSIT} }`} }`,
      { input },
      token,
    );
  const submit = (id, values = {}, more = {}) =>
    act("submit", id, ada.token, inputOf({ licence: "CC-BY-4.0", ...values }, more));
  const linkIn = ({ text }) => /^http\S+/m.exec(text)![0];
  const tokenIn = (letter) => new URL(linkIn(letter)).searchParams.get("token");
  const forget = (email, headers = {}) =>
    server.fetch(
      "/auth/forgot-password",
      { method: "POST", body: JSON.stringify({ email }), headers: { "content-type": "application/json", ...headers } },
      null,
    );
  const invite = (email) => server.ask(`mutation { inviteByMail(email: "${email}", role: MEMBER) }`);
  const invitations = async () => (await server.ask("{ invitations { nodes { id email delivery } } }")).nodes;

  beforeAll(async () => {
    await server.collection("papers");
    await server.collection("closed");
    await server.ask('mutation { setAccess(slug: "papers", input: { openToDeposits: true }) { slug } }');
    ada = await server.person("MEMBER", "ada@example.org");
    ben = await server.person("MEMBER", "ben@example.org");
    cataloguer = await server.person("CATALOGUER");
  });

  beforeEach(() => {
    mail.received.length = 0;
  });
  restoreAfterEach(server);

  test("a draft is its depositor's alone, and is in backups", async () => {
    const [report] = reports(1);
    const pdf = await report.pdf();
    const [id, again] = await Promise.all([begin(pdf), begin(pdf)]);
    expect(again).toBe(id);
    const { title, files } = await read(id);
    expect(title).toBe(report.truth.title);

    const statuses = [];
    for (const token of [ada.token, ben.token, cataloguer.token, server.token]) {
      for (const end of ["", "/cover"])
        statuses.push((await server.fetch(`/deposits/${id}/files/${files[0].id}${end}`, {}, token)).status);
      if (token === ada.token) continue;
      expect(await look(id, token)).toBeNull();
      await expect(act("save", id, token)).rejects.toThrow(/^NOT_FOUND/);
    }
    expect(statuses).toEqual([200, 200, 404, 404, 404, 404, 404, 404]);
    await expect(act("approve", id, cataloguer.token)).rejects.toThrow(/^NOT_FOUND/);
    expect((await server.post("{ status { documents records } waitingDepositCount }")).data).toEqual({
      status: { documents: 0, records: 0 },
      waitingDepositCount: 0,
    });
    expect((await send("/deposits?collection=closed&name=a.pdf", pdf)).status).toBe(403);
    const archive = await (await server.fetch("/backup")).text();
    expect(archive).toContain(`originals/${createHash("sha256").update(pdf).digest("hex")}`);
  });

  test("it goes back and forth, and two approvals make one record with what was typed, under its embargo", async () => {
    const [report] = reports(1, { seed: 1 });
    const id = await begin(await report.pdf());
    await act("save", id, ada.token, inputOf({ title: "Tides <b>&</b>\r\nBcc: eve@example.org" }));
    await send(`/deposits/${id}/files?name=data.csv`, "height\n3\n");
    await expect(act("submit", id, ada.token)).rejects.toThrow(/Choose a licence/);
    await expect(submit(id, {}, { embargoUntil: "2001-01-01" })).rejects.toThrow(/has to end after today/);
    await read(id);
    await submit(id, {}, { embargoUntil: "2999-06-30" });
    await expect(act("save", id, ada.token)).rejects.toThrow(/^CONFLICT.*Take it back/);
    await expect(act("approve", id, ada.token)).rejects.toThrow(/^FORBIDDEN/);

    await act("return", id, cataloguer.token, {}, 'note: "Which year?\\n.\\nSay it."');
    expect(await look(id, cataloguer.token)).toBeNull();
    const returned = await mail.take("ada@example.org");
    expect([returned.recipients, returned.bcc, returned.html]).toEqual([["ada@example.org"], undefined, undefined]);
    expect(returned.subject).toBe("Your deposit was sent back: Tides <b>&</b> Bcc: eve@example.org");
    expect(returned.text).toContain("> Which year?\n> .\n> Say it.");
    expect(linkIn(returned)).toBe(`${PUBLIC}/deposits/${id}`);

    const { version } = await submit(id, { title: "Tides", date: "March 2031" });
    await act("save", id, cataloguer.token, inputOf({ subject: "Oceans" }));
    await expect(act("approve", id, server.token, {}, `version: ${version}`)).rejects.toThrow(/^CONFLICT.*meanwhile/);
    const both = await Promise.allSettled([cataloguer.token, server.token].map((token) => act("approve", id, token)));
    expect(both.map(({ status }) => status).toSorted()).toEqual(["fulfilled", "rejected"]);
    const recordId = (await look(id)).record.id;
    expect(linkIn(await mail.take("ada@example.org"))).toBe(`${PUBLIC}/records/${recordId}`);

    await server.settled();
    const { nodes } = await server.ask("{ records { nodes { state title date creators files { id name access } } } }");
    expect(nodes).toMatchObject([
      { state: "APPROVED", title: "Tides", date: "2031-03", creators: report.truth.creators },
    ]);
    expect(nodes[0].files).toMatchObject(["work.pdf", "data.csv"].map((name) => ({ name, access: "EMBARGOED" })));
    for (const file of nodes[0].files) expect((await server.fetch(`/files/${file.id}`, {}, null)).status).toBe(404);

    // Another's deposit of the same file shows nothing of that record. Its cataloguer is told.
    const twin = await begin(await report.pdf(), "mine.pdf");
    expect(await read(twin)).toMatchObject({ title: report.truth.title, sameFileIn: [] });
    expect((await submit(twin)).sameFileIn).toEqual([]);
    expect((await look(twin, cataloguer.token)).sameFileIn).toEqual([{ id: recordId }]);
    await server.ask(`mutation { takeBackDeposit(id: "${twin}") { id } }`, {}, ada.token);
    expect(await look(twin, cataloguer.token)).toBeNull();
  });

  test("a stamped file, and one that cannot be read, stay closed", async () => {
    const id = await begin(await reports(1, { seed: 2, stamp: "CONFIDENTIAL" })[0].pdf());
    await send(`/deposits/${id}/files?name=cut.pdf`, "%PDF-1.4 cut short");
    await read(id);
    await submit(id);
    const { record } = await act("approve", id, cataloguer.token);
    await server.settled();
    const made = await server.ask(`{ record(id: "${record.id}") { state files { id access } } }`);
    expect(made).toMatchObject({ state: "APPROVED", files: [{ access: "MEMBERS" }, { access: "MEMBERS" }] });
    expect((await server.fetch(`/files/${made.files[0].id}`, {}, null)).status).toBe(404);
    await mail.take("ada@example.org");
  });

  test("a licence that is chosen is not published beside another that the file names", async () => {
    const pdf = new PDFDocument();
    pdf.fontSize(22).text("Tides of the Northern Estuary", 72, 120).fontSize(12).text("Ada Quill", 72, 180);
    pdf.fontSize(9).text("Licensed under a Creative Commons Attribution 4.0 International License.", 72, 690).end();
    const id = await begin(await buffer(pdf));
    const rightsIn = ({ fields }) => fields.find(({ name }) => name === "rights")?.values ?? [];
    await read(id);
    expect(rightsIn(await submit(id))).toEqual([expect.stringContaining("Creative Commons Attribution 4.0")]);
    const { record } = await act("approve", id, cataloguer.token, inputOf({ licence: "CC-BY-NC-4.0" }));
    await server.settled();
    const made = JSON.stringify(await server.ask(`{ record(id: "${record.id}") { fields { values { text } } } }`));
    expect(made).toContain("CC-BY-NC-4.0");
    expect(made).not.toContain("Creative Commons");
    await mail.take("ada@example.org");
  });

  test("a default stays the collection's, but for the licence, and a deletion counts the deposits that are unfinished", async () => {
    await server.collection("theses");
    await server.ask('mutation { setAccess(slug: "theses", input: { openToDeposits: true }) { slug } }');
    const setDefaults = (coverage, licence) =>
      server.ask(`mutation { updateCollection(slug: "theses", input: { defaults: [
        { name: "coverage", values: ["${coverage}"] } { name: "licence", values: ["${licence}"] }] }) { slug } }`);
    const unfinished = async () =>
      (await server.ask('{ collection(slug: "theses") { holdings { deposits } } }')).holdings.deposits;
    await setDefaults("Fenland", "CC-BY-NC-4.0");
    const id = await begin(await reports(1, { seed: 4 })[0].pdf());
    await read(id);
    await act("submit", id, ada.token, inputOf({ subject: "Tides" }, { collection: "theses" }));
    expect(await unfinished()).toBe(1);
    const { record, fields } = await act("approve", id, cataloguer.token);
    expect(fields.filter(({ typed }) => typed).map(({ name }) => name)).toEqual(["subject"]);
    expect(await unfinished()).toBe(0);

    await setDefaults("Marshland", "CC-BY-4.0");
    await server.settled();
    const made = await server.ask(`{ record(id: "${record.id}") { fields { name verified values { text } } } }`);
    expect(made.fields).toContainEqual({ name: "coverage", verified: false, values: [{ text: "Marshland" }] });
    expect(made.fields).toContainEqual({ name: "licence", verified: true, values: [{ text: "CC-BY-NC-4.0" }] });
    await mail.take("ada@example.org");
  });

  test("verify finds a draft's damaged file, and adding that again mends it", async () => {
    const bytes = "made-up readings";
    const id = await begin(bytes, "private.dat");
    await read(id);
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    const paths = readdirSync(server.data, { recursive: true, encoding: "utf8" });
    writeFileSync(server.path(paths.find((path) => path.includes("originals") && path.endsWith(sha256))!), "other");
    const { status, out } = await server.run("verify");
    expect([status, out]).toEqual([1, expect.stringContaining(`ada@example.org has to add again at /deposits/${id}`)]);
    expect(out).not.toContain("private.dat");
    await send(`/deposits/${id}/files?name=private.dat`, bytes);
    expect((await server.ask("{ verifyDeposits { damaged { id } } }")).damaged).toEqual([]);
  });

  test("links are told apart by whom they are for", async () => {
    await tab.page.goto("/admin/people");
    for (const name of ["Cy Reed", "Di Moss"]) {
      await tab.page.getByLabel("Whom the link is for").fill(name);
      await tab.press("Make an invitation");
      await tab.see(`A link for ${name}`);
    }
    await tab.page.getByRole("row", { name: "Cy Reed" }).getByRole("button", { name: "Revoke" }).click();
    const open = () => server.ask("{ invitations { nodes { id label } } }");
    await eventually(async () => (await open()).nodes.length === 1);
    const [{ id, label }] = (await open()).nodes;
    await server.ask(`mutation { revokeInvitation(id: "${id}") }`);
    expect(label).toBe("Di Moss");
  });

  test("one person has at most 20 unfinished deposits", async () => {
    const ids = await Promise.all(Array.from({ length: 22 }, (_, at) => begin(`${at}`, "a.bin", ben.token)));
    expect(ids.filter(Boolean)).toHaveLength(20);
    await server.ask(`mutation { deleteDeposit(id: "${ids.find(Boolean)}") }`, {}, ben.token);
    expect(await begin("one more", "a.bin", ben.token)).toBeDefined();
  });

  test("in the browser, a reading that comes late fills only the boxes that were not typed into", async () => {
    const [report] = reports(1, { seed: 3 });
    const { page } = tab;
    let isSlow = true;
    await page.route("**/graphql", async (route) => {
      const json = await (await route.fetch()).json();
      const deposit = isSlow && json.data?.deposit;
      if (deposit)
        Object.assign(deposit, { fields: [], files: [{ ...deposit.files[0], reading: true, hasCover: false }] });
      await route.fulfill({ json });
    });
    await page.goto("/deposits");
    await page.getByLabel("Collection").selectOption("papers");
    const file = { name: "work.pdf", mimeType: "application/pdf", buffer: Buffer.from(await report.pdf()) };
    await page.getByLabel("Choose a file").setInputFiles(file);
    await page.getByLabel("Title", { exact: true }).fill("My own title");
    isSlow = false;
    await tab.see("This is what was read");
    await page.unrouteAll({ behavior: "wait" });
    expect(await page.getByLabel("Title", { exact: true }).inputValue()).toBe("My own title");
    expect(await page.getByLabel("Authors").inputValue()).toBe(report.truth.creators.join("\n"));
    await page.getByLabel("Licence").selectOption("CC-BY-4.0");
    await page.getByRole("button", { name: "Submit for approval" }).dblclick();
    await tab.see("It is with the cataloguers");

    await page.goto("/work");
    await page.getByRole("link", { name: "1 deposit is waiting" }).click();
    await page.getByRole("link", { name: "My own title" }).click();
    await page.getByRole("button", { name: "Approve" }).dblclick();
    await page.getByRole("link", { name: "See the record" }).click();
    await page.getByRole("heading", { name: "My own title", level: 1 }).waitFor();
    await mail.take("admin@example.org");
  });

  test("an invitation outlasts a mail server that is down, is for its address alone, and can be revoked", async () => {
    await mail.stop();
    for (const name of ["cy", "di", "nobody"]) await invite(`${name}@example.org`);
    await eventually(async () => (await server.ask("{ outbox { failure } }")).failure);
    await server.settled();
    const revoke = async (address) => {
      const { id } = (await invitations()).find(({ email }) => email === address);
      await server.ask(`mutation { revokeInvitation(id: "${id}") }`);
    };
    await revoke("di@example.org");
    await mail.start();
    const link = linkIn(await mail.take("cy@example.org"));
    await eventually(async () => (await invitations()).map(({ delivery }) => delivery).join() === "REFUSED,SENT");
    await expect(server.join(link, "other@example.org")).rejects.toThrow(/is for cy@example.org/);
    await server.join(link, "cy@example.org");
    expect(mail.received).toEqual([]);

    await invite("di@example.org");
    const revoked = linkIn(await mail.take("di@example.org"));
    await revoke("di@example.org");
    await expect(server.join(revoked, "di@example.org")).rejects.toThrow(/used or has expired/);
  });

  test("a forgotten password is answered alike for any address, within limits", async () => {
    const answers = [];
    for (const name of ["stranger", "ben", "ben", "ben", "ben", "ada"]) {
      const response = await forget(`${name}@example.org`, { "x-forwarded-host": "elsewhere.example" });
      answers.push(`${response.status} ${await response.text()}`);
    }
    expect(new Set(answers)).toEqual(new Set(["202 {}"]));
    await mail.take("ada@example.org");
    const letters = mail.received.splice(0);
    expect(letters.map(({ recipients }) => recipients.join())).toEqual(Array(3).fill("ben@example.org"));
    expect(linkIn(letters[0])).toMatch(`${PUBLIC}/reset?token=`);

    const reset = (letter) =>
      server.ask(`mutation { resetPassword(token: "${tokenIn(letter)}", password: "another made-up one") { id } }`);
    await reset(letters[0]);
    await expect(reset(letters[1])).rejects.toThrow(/used or has expired/);
    expect((await server.signIn("ben@example.org", "another made-up one")).status).toBe(200);
    expect(server.output).not.toContain(tokenIn(letters[0]));

    const statuses = [];
    for (let tries = 0; tries < 5; tries++) statuses.push((await forget("stranger@example.org")).status);
    expect(statuses).toEqual([202, 202, 202, 202, 429]);
  });
});
