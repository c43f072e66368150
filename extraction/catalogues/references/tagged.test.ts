import { expect, test } from "vitest";
import { recogniseCatalogue } from "../recognise.ts";
import { type Read, readText } from "../testing/read-text.ts";

// The works and people here are made up.

const read = (name: string, text: string): Promise<Read[]> =>
  readText(recogniseCatalogue(name, Buffer.from(text))!, text);

test("PubMed's format", async () => {
  const [article, book] = await read(
    "pubmed.nbib",
    `PMID- 101
IS  - 0317-8471 (Electronic)
VI  - 5
IP  - 2
DP  - 2015 May 28
TI  - [Fevers of the
      fens].
PG  - 436-444
LID - S0001 [pii]
LID - 10.5555/fens [doi]
FAU - Quill, Ada
AU  - Quill A
AUID- ORCID: 0000-0002-1825-0097
AD  - Fen Hospital, Ely. ada@example.org.
AU  - Brindle TJ
CN  - Fen Study Group
LA  - fre
TA  - Fen Med
JT  - Fen medicine
MH  - Malaria/*history
FIR - Fox, Ann
AD  - Elsewhere.

PMID- 102
DP  - 2001 Spring
BTI - Agues in the U.S.
`,
  );
  expect(article!.texts).toEqual({
    type: ["journal article"],
    title: ["Fevers of the fens"],
    creator: ["Quill, Ada", "Brindle, T. J.", "Fen Study Group"],
    date: ["2015-05-28"],
    identifier: ["10.5555/fens", "ISSN 0317-8471"],
    source: ["Fen medicine"],
    volume: ["5"],
    issue: ["2"],
    pages: ["436-444"],
    language: ["fr"],
    subject: ["Malaria/history"],
  });
  expect(article!.values!.creator![0]!.agent).toEqual({
    kind: "person",
    orcid: "0000-0002-1825-0097",
    affiliations: ["Fen Hospital, Ely"],
  });
  expect(article!.keys).toEqual(["pmid:101"]);
  expect(book).toMatchObject({ place: { line: 24 }, leftovers: { DP: ["2001 Spring"] } });
  expect(book!.texts).toEqual({ type: ["book"], title: ["Agues in the U.S."], date: ["2001"] });
});

test("Web of Science's plain text", async () => {
  const [paper, ...others] = await read(
    "savedrecs.txt",
    `\uFEFFFN Clarivate Analytics Web of Science
VR 1.0
PT C
AU Quill, A
   Brindle, T
AF Quill, Ada
   Brindle, Tam
TI Storm surges
   and tides
SO FEN MEETING
DE storm surge; sea
   level
CR Fox A, 1990, WEIRS, DOI 10.5555/cited
PD MAR 15
PY 2019
BP 3
EP 9
DI 10.5555/surges
UT WOS:000000000100012
DA 2024-01-02
ER

EF`,
  );
  expect(others).toEqual([]);
  expect(paper!.keys).toEqual(["wos:000000000100012"]);
  expect(paper!.texts).toEqual({
    type: ["conference paper"],
    title: ["Storm surges and tides"],
    creator: ["Quill, Ada", "Brindle, Tam"],
    date: ["2019-03-15"],
    identifier: ["10.5555/surges"],
    source: ["FEN MEETING"],
    pages: ["3-9"],
    subject: ["storm surge", "sea level"],
  });
});

test.each([
  [
    "a.enw",
    "%0 Journal Article\n%T Salmo in weirs\n%A Quill, Ada\n%A Fen Trust,\n%J Weirs\n%N 2\n%P 3-9\n%D 2013\n%8 Jul 31\n%K fish\nweirs\n%Z Dull\n%> internal-pdf://12/a.pdf",
  ],
  [
    "a.xml",
    `<?xml version="1.0"?><xml><records><record><source-app name="EndNote">EndNote</source-app>
    <ref-type name="Journal Article">17</ref-type>
    <contributors><authors><author><style>Quill, Ada</style></author><author>Fen Trust,</author></authors></contributors>
    <titles><title><style face="italic">Salmo</style><style> in weirs</style></title></titles>
    <periodical><full-title>Weirs</full-title></periodical><number>2</number><pages>3-9</pages>
    <keywords><keyword>fish</keyword><keyword>weirs</keyword></keywords><notes>Dull</notes>
    <dates><year>2013</year><pub-dates><date>Jul 31</date></pub-dates></dates>
    <urls><pdf-urls><url>internal-pdf://12/a.pdf</url></pdf-urls></urls></record></records></xml>`,
  ],
])("EndNote's %s", async (name, text) => {
  const [article] = await read(name, text);
  expect(article!.texts).toEqual({
    type: ["journal article"],
    title: ["Salmo in weirs"],
    creator: ["Quill, Ada", "Fen Trust"],
    date: ["2013-07-31"],
    source: ["Weirs"],
    issue: ["2"],
    pages: ["3-9"],
    subject: ["fish", "weirs"],
  });
  expect(article!.files).toEqual([{ location: "12/a.pdf" }]);
  expect(Object.values(article!.leftovers!)).toEqual([["Dull"]]);
});
