import type { Texts } from "../../values/model.ts";
import type { Labelled } from "../document.ts";
import { bodyType, type Column, type DocumentLook, Setter } from "./setter.ts";
import { Inventor } from "./words.ts";

/** One issue of a series while it is being set. `house` makes the same choices for every issue, and `make` new ones. */
interface Issue {
  house: Inventor;
  make: Inventor;
  page: Setter;
  look: DocumentLook;
  title: string;
  names: string[];
  date: string;
  number: string;
}

const JOBS = ["Senior Analyst", "Field Officer", "Hydrologist", "Project Manager", "Research Fellow", "Economist"];
/** What OCR makes of a label's letters. */
const SLIPS: [string, string][] = [
  ["l", "1"],
  ["m", "rn"],
  ["t", "l"],
  ["o", "c"],
  ["e", "c"],
  ["i", "l"],
  [":", ";"],
  [":", ""],
];

function misread(label: string, { make, look }: Issue): string {
  const [letter, taken] = make.pick(SLIPS);
  return look.isScanned && make.often(0.4) ? label.replace(letter, taken) : label;
}

/** Its names as the series sets them: alone, or each with a town or a job. A word that starts with * is bold. */
function bylineOf({ house, make, names, look }: Issue): string {
  const inBold = (name: string): string => name.replace(/\S+/g, "*$&");
  return house.pick([
    () => names.join(", "),
    () => names.join("\n"),
    () => names.map((name) => `${name}, ${make.place()}`).join("; "),
    () => names.map((name) => `${name}, ${make.pick(JOBS)}`).join("\n"),
    () => names.map((name) => `${name} - ${make.town()}`).join("\n"),
    // OCR does not tell weights apart.
    () => names.map((name) => `${look.isScanned ? `${name} of` : inBold(name)} ${make.town()}`).join("\n"),
  ])();
}

/** Rows of a label and a value, in two columns, under a masthead. The reader cannot know what a house's labels mean. */
function labelledRows(issue: Issue): void {
  const { house, make, page } = issue;
  page.write(house.agency(), { size: 20, bold: true, align: "centre" });
  page.write(`${house.title().split(" ").slice(0, 4).join(" ")} Papers`, { size: 16, align: "centre" });
  page.skip(2, 2);
  const isInline = house.often(0.4);
  const rows =
    (share: number, ...all: [string, string][]) =>
    (column: Column): void => {
      const split = column.left + share * (column.right - column.left);
      for (const [label, value] of all) {
        const top = page.top;
        page.write(isInline ? `${misread(`${label}:`, issue)} ${value}` : misread(`${label}:`, issue), column);
        if (!isInline) {
          page.top = top;
          page.write(value, { ...column, left: split });
        }
        page.skip(0.5);
      }
    };
  const left = rows(
    0.28,
    [house.pick(["Requester", "Attention", "Circulation"]), `${make.givenName()} ${make.name()}`],
    [house.pick(["Subject", "Matter", "Study", "Title"]), issue.title],
    [house.pick(["Originator", "Compiler", "Staff", "Author"]), bylineOf(issue)],
    [house.pick(["Checked", "Released", "Sponsor"]), `${make.givenName()} ${make.name()}`],
  );
  const right = rows(
    0.4,
    [house.pick(["Opened", "Ordered"]), make.date(make.random.whole(1950, 1959), "month").printed],
    [house.pick(["Issued", "Closed", "Date"]), issue.date],
    [house.pick(["Serial", "Paper", "File"]), issue.number],
    ["Account", `${make.letters(2, 2)}-${make.random.whole(1000, 9999)}`],
  );
  page.row([left, right], [0.62, 0.38]);
}

/** Values after printed codes, in one column beside another of prose. */
function codedColumn(issue: Issue): void {
  const { house, make, page } = issue;
  page.write(`${house.town()} Register of Designs`, { size: 18, bold: true });
  page.skip(1, 1);
  const entries = [
    ["(11)", `Number: ${issue.number}`],
    ["(54)", issue.title.toUpperCase()],
    ["(72)", `${house.pick(["Designers", "Makers"])}: ${bylineOf(issue)}`],
    ["(73)", `Holder: ${make.company()}, ${make.town()}`],
    ["(22)", `Lodged: ${make.date(make.random.whole(1950, 1959), "day").printed}`],
    ["(45)", `Granted: ${issue.date}`],
  ] as const;
  const indent = house.pick([26, 44]);
  const coded = (column: Column): void => {
    for (const [code, text] of entries) {
      const top = page.top;
      page.write(code, column);
      page.top = top;
      page.write(text, { ...column, left: column.left + indent });
      page.skip(0.7);
    }
  };
  page.row([coded, (column) => page.write(make.paragraph(4, 6), column)], [0.6, 0.4]);
}

/** A title in smaller type than its series' name, with a board of officials at its side. */
function masthead(issue: Issue): void {
  const { house, page } = issue;
  page.write(house.title().split(" ").slice(0, 5).join(" "), { size: 24, bold: true });
  page.write(`${issue.number}\n${issue.date}`, { align: "right" });
  page.skip(2, 3);
  const board = house.some(4, 6, () => `${house.givenName()} ${house.name()}`).join("\n");
  const size = house.pick([12, 14]);
  const work = (column: Column): void => {
    page.write(issue.title, { ...column, size, bold: true });
    page.skip(1, 1.5);
    page.write(bylineOf(issue), column);
  };
  page.row([(column) => page.write(board, { ...column, size: 9 }), work], [0.28, 0.72]);
}

export const SERIES_KINDS = { labelledRows, codedColumn, masthead };

/** A stamp and some specks, wherever they fell. */
function soil({ make, page }: Issue): void {
  page.top = make.random.whole(20, 45);
  const stamp = `RECEIVED\n${make.date(make.random.whole(2001, 2005), "day").printed}`;
  if (make.often(0.5)) page.write(stamp, { left: make.random.whole(60, 420), right: 600, capitals: true });
  for (const speck of make.some(0, 4, () => make.pick([".", "'", "~", "|", "i"]))) {
    page.top = make.random.whole(100, 400);
    page.write(speck, { left: make.random.whole(10, 45), right: 80 });
  }
}

/** Made-up issues of one series, with their right values. The same every time. */
export function madeUpSeries(kind: keyof typeof SERIES_KINDS, seed: number, count: number): Labelled[] {
  return Array.from({ length: count }, (_, at): Labelled => {
    const house = new Inventor(seed);
    const make = new Inventor(1000 * seed + at + 1);
    const left = house.random.whole(54, 80);
    const body = bodyType(10, left);
    const look = { isScanned: kind === "labelledRows" || house.often(0.3), isTyped: false, body };
    const people = make.some(1, 3, () => make.person(false));
    const date = make.date(make.random.whole(1960, 1999), house.pick(["month", "day"]));
    const number = `${house.letters(2, 3)}-${date.text.slice(2, 4)}-${make.random.whole(1, 400)}`;
    const names = people.map(({ given, family }) => `${given} ${family}`);
    const page = new Setter(make, look, make.random.whole(75, 100));
    const issue = { house, make, page, look, title: make.title(), names, date: date.printed, number };
    SERIES_KINDS[kind](issue);
    page.skip(2, 3);
    page.write(make.paragraph());
    if (look.isScanned) soil(issue);
    const creator = people.map(({ given, family }) => `${family}, ${given}`);
    const values: Texts = { title: [issue.title], creator, date: [date.text], identifier: [number] };
    const name = `made-up-${kind}-${seed}`;
    return {
      id: `${name}-${at}`,
      file: `${name}-${at}`,
      folder: "",
      source: name,
      series: name,
      layout: { mediaType: "application/pdf", pageCount: 1, pages: [page.page(1)], titlePage: 1, properties: {} },
      values,
      verdicts: {},
      isMadeUp: true,
    };
  });
}
