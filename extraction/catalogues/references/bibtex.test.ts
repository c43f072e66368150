// All of these works and people are made up.

import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { outcomesOf, type Read, readText } from "../testing/read-text.ts";
import { bibtexFiles } from "./bibtex-files.ts";
import { textOfLatex } from "./latex.ts";

const read = (text: string | Uint8Array): Promise<Read[]> => readText("bibtex", text);
const entry = async (fields: string, type = "misc"): Promise<Read> => (await read(`@${type}{k, ${fields}}`))[0];

test.each([
  [String.raw`\"{O}stberg, {\aa}sa \c cedille \v{S}\v t \'{\i} {\ss} \L{}\'od\'z`, "Östberg, åsa çedille Šť í ß Łódź"],
  [String.raw`{{The}} \emph{real} {\it tides} of \textbf {NATO}`, "The real tides of  NATO"],
  [
    String.raw`CO$_2$, $10^{-3}$ $\mu$m, 5$^\circ$C, m\textsuperscript{2}, \ensuremath{\alpha}`,
    "CO₂, 10⁻³ μm, 5°C, m², α",
  ],
  [String.raw`R\&D: 5\% of \$3, a\_b, hy\-phen`, "R&D: 5% of $3, a_b, hyphen"],
  ["``Mud''--and---sand~dunes", "“Mud”–and—sand dunes"],
  ["From $5 to $10, and 50% & more_so", "From $5 to $10, and 50% & more_so"],
  [String.raw`\LaTeX{} at \url{http://a.example/~b_c--d}{\noopsort{x}}`, "LaTeX at http://a.example/~b_c--d"],
  [String.raw`{\cyrchar\CYRP}{\cyrchar\cyri}`, "Пи"],
])("LaTeX's %s", (latex, text) => {
  expect(textOfLatex(latex)).toBe(text);
});

test.each([
  ["Ada Quill and Brindle, Tam AND Jan van der Meer", ["Quill, Ada", "Brindle, Tam", "van der Meer, Jan"]],
  ["King, Jr., Martin L. and Okoro, Ife, III", ["King, Martin L., Jr.", "Okoro, Ife, III"]],
  ["Ana {Ruiz Soto} and {Marsh and Fen, Ltd.} and others", ["Ruiz Soto, Ana", "Marsh and Fen, Ltd."]],
  [String.raw`{\"O}rjan {\AA}ngwall and A.B. Quill`, ["Ångwall, Örjan", "Quill, A. B."]],
  ["family=Meer, given=Jan, prefix=van der", ["van der Meer, Jan"]],
  ["A. Quill, T. Brindle, I. Okoro", ["Quill, A.", "Brindle, T.", "Okoro, I."]],
  ["Eastmere Research Institute and Frank Press", ["Eastmere Research Institute", "Press, Frank"]],
  ["Wang, Y. and Wang, Y.", ["Wang, Y.", "Wang, Y."]],
])("the authors %s", async (author, names) => {
  expect((await entry(`author = {${author}}`)).texts.creator).toEqual(names);
});

test.each([
  [":papers/a.pdf:PDF;Maps:b\\;c.pdf:PDF", [{ location: "papers/a.pdf" }, { location: "b;c.pdf", label: "Maps" }]],
  [String.raw`:C\:\\Docs\\a.pdf:PDF:https\://a.example/a.pdf`, [{ location: String.raw`C:\Docs\a.pdf` }]],
  [String.raw`:C$\backslash$:/Docs/M{\"{u}}ll{\_}1.pdf:pdf`, [{ location: "C:/Docs/Müll_1.pdf" }]],
  [":Users/ada/a.pdf:pdf", [{ location: "/Users/ada/a.pdf" }]],
  ["Full Text:files/12/a.pdf:application/pdf", [{ location: "files/12/a.pdf", label: "Full Text" }]],
  [String.raw`C:\Docs\a.pdf;/docs/b.pdf`, [{ location: String.raw`C:\Docs\a.pdf` }, { location: "/docs/b.pdf" }]],
  ["https://a.example/a.pdf", [{ location: "https://a.example/a.pdf" }]],
])("the files %s", (field, files) => {
  expect(bibtexFiles(field)).toEqual(files);
});

test("macros, parentheses, quotation marks and comments", async () => {
  const [one, ...others] = await read(String.raw`A preface. @preamble{"\def\x{y}"}
    @String(jub = "Journal of " # {Upland Botany})
    @comment{
    @book{gone, title = {Commented out}}
    }
    % @book{too, title = {Commented out}}
    @ARTICLE(a key, Title = "M{\"u}d \"and {"}sand{"}", % why
      journal = JUB # ", B", year = 2004, month = mar, pages = {1 -- 9}, annote = {Dull.}, owner = tam,)`);
  expect(others).toEqual([]);
  expect(one.texts).toEqual({
    type: ["journal article"],
    title: ['Müd änd "sand"'],
    source: ["Journal of Upland Botany, B"],
    date: ["2004-03"],
    pages: ["1-9"],
  });
  expect(one.leftovers).toEqual({ "citation key": ["a key"], annote: ["Dull."], owner: ["tam"] });
});

test("a part has what is true of its whole, which may come later, and not the whole's DOI or file", async () => {
  const [part, whole] = await read(`@incollection{a, title = {Marshes}, crossref = {B}, xdata = {p}}
    @xdata{p, publisher = {Eastmere Press}}
    @collection{b, title = {Coasts}, subtitle = {North}, editor = {Tam Brindle}, date = {2010}, doi = {10.1234/b}, file = {b.pdf}}`);
  expect(part.texts).toEqual({
    type: ["book part"],
    title: ["Marshes"],
    source: ["Coasts: North"],
    contributor: ["Brindle, Tam"],
    date: ["2010"],
    publisher: ["Eastmere Press"],
  });
  expect([part.files, whole.files]).toEqual([[], [{ location: "b.pdf" }]]);
});

test("a thesis, and what Zotero keeps in a note", async () => {
  const fields = "type = {mathesis}, institution = {Eastmere}, note = {DOI: 10.1234/t\nPMID: 7}, isbn = {12}";
  const { texts, leftovers } = await entry(fields, "thesis");
  expect(texts).toEqual({ type: ["master thesis"], institution: ["Eastmere"], identifier: ["10.1234/t"] });
  expect(leftovers).toEqual({ "citation key": ["k"], "note: PMID": ["7"], isbn: ["12"] });
});

test("what databases write", async () => {
  const fields =
    "organization = {Fen Society}, publisher = {{Fen Books}}, keywords = {{mud; salt, sea}}, year = {2004a}";
  expect((await entry(`${fields}, url = {http://a.example/1 http://a.example/2}`)).texts).toEqual({
    publisher: ["Fen Books"],
    subject: ["mud", "salt, sea"],
    date: ["2004"],
    identifier: ["http://a.example/1", "http://a.example/2"],
  });
});

test("a bad entry fails alone, and is named by its line", async () => {
  const entries = await read(
    [
      "@book{a, title = {One}}",
      "@book{b, title = {Never closed,\n year = 2001\n}",
      "@book{c, title = {Two}} @book{d, title = {Three}}",
      "@book{e,\n title {No sign}}",
      "@book{f, title = {Closed twice}},\n year = {2001}\n}",
      "@book{g}",
      `@book{h, title = ${"{".repeat(5000)}${"}".repeat(5000)}}`,
      "@book{i, title = {Four}}",
    ].join("\n"),
  );
  expect(outcomesOf(entries)).toEqual([
    "One",
    expect.stringMatching(/^2: A brace .* never closed/),
    "Two",
    "Three",
    expect.stringMatching(/^6: .*expected, in line 7/),
    expect.stringMatching(/^8: A closing brace/),
    expect.stringMatching(/^11: .*says nothing/),
    expect.stringMatching(/^12: .*nests deeper/),
    "Four",
  ]);
});

test("macros that double one another do not fill the memory", async () => {
  const doubling = Array.from({ length: 60 }, (_, at) => `@string{m${at + 1} = m${at} # m${at}}`);
  const entries = await read(["@string{m0 = {mud}}", ...doubling, "@book{a, title = {Tides}}"].join("\n"));
  expect(outcomesOf(entries).slice(-2)).toEqual([expect.stringMatching(/too long/), "Tides"]);
});

test.each([
  ["utf8", true, "\r\n"],
  ["utf16le", true, "\r\n"],
  ["utf16be", true, "\n"],
  ["utf8", false, "\r"],
])("a long file in %s", async (encoding, addBOM, lineEnd) => {
  const text = `@book{a,${lineEnd}title = {“Größe” ${"éa".repeat(300)}}}${lineEnd}`.repeat(200);
  const entries = await read(iconv.encode(text, encoding as "utf8", { addBOM }));
  expect(outcomesOf(entries)).toEqual(Array(200).fill(`“Größe” ${"éa".repeat(300)}`));
  expect(entries.at(-1).place).toEqual({ number: 200, line: 399 });
});

test.each([
  ["Cp1251", "cp1251", "Приливы"],
  ["Cp1250", "cp1250", "Dvořák"],
  ["ISO8859_1", "windows-1252", "“Größe”"],
])("%s is read if the file or a person names it, and else refused", async (note, encoding, title) => {
  const text = `@book{a, title = {${title}}}`;
  expect(outcomesOf(await read(iconv.encode(`% Encoding: ${note}\n${text}`, encoding)))).toEqual([title]);
  expect(outcomesOf(await readText("bibtex", iconv.encode(text, encoding), {}, encoding))).toEqual([title]);
  await expect(read(iconv.encode(text, encoding))).rejects.toThrow(/Export it again as UTF-8/);
});

test("a file that is only partly in UTF-8 is refused, by the first line that is not", async () => {
  const entry = (title: string): string => `@book{a, title = {${title}}}\n`;
  const mixed = Buffer.concat([Buffer.from(entry("Größe").repeat(5000)), iconv.encode(entry("Été"), "windows-1252")]);
  await expect(read(mixed)).rejects.toThrow(/^Line 5001 is not in UTF-8/);
});
