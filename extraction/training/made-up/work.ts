import type { Page } from "../../layout/model.ts";
import type { Texts } from "../../values/model.ts";
import { bodyType, type DocumentLook, Setter, type Typography } from "./setter.ts";
import { Inventor } from "./words.ts";

export type BylineStyle = "listed" | "marked" | "spaced" | "inverted" | "stacked" | "addressed" | "columns";

/** A made-up work while it is being set, with the right values of what has been printed so far. */
export class Work {
  readonly make: Inventor;
  readonly look: DocumentLook;
  readonly year: number;
  readonly title: string;
  /** Until something prints them, these are known not to be printed. */
  readonly values: Texts = {
    creator: [],
    date: [],
    identifier: [],
    publisher: [],
    abstract: [],
    contributor: [],
    alternative: [],
    relation: [],
    language: ["en"],
  };
  readonly #setters: Setter[] = [];
  readonly #hasInitials: boolean;
  #people: { given: string; family: string }[] = [];

  constructor(seed: number, scannedShare: number) {
    const make = new Inventor(seed);
    this.make = make;
    const isScanned = make.often(scannedShare);
    const isTyped = make.often(isScanned ? 0.6 : 0.1);
    const left = make.random.whole(54, 110);
    const body = bodyType(make.pick([10, 10, 11, 12]), left);
    this.look = { isScanned, isTyped, body };
    this.year = make.random.whole(isTyped ? 1955 : 1985, isTyped ? 1995 : 2024);
    this.title = make.title();
    this.values.title = [this.title];
    this.#hasInitials = make.often(0.25);
  }

  newPage(top: number): Setter {
    const setter = new Setter(this.make, this.look, top);
    this.#setters.push(setter);
    return setter;
  }

  pages(): Page[] {
    return this.#setters.map((setter, at) => setter.page(at + 1));
  }

  /** A size, as a multiple of the body's. */
  sized(least: number, most: number): number {
    return Math.round(this.look.body.size * this.make.random.between(least, most));
  }

  somebody(): string {
    const { given, family } = this.make.person(this.#hasInitials);
    return `${given} ${family}`;
  }

  /** Settles who wrote it, and gives their names as printed. */
  authors(least: number, most: number): string[] {
    this.#people = this.make.some(least, most, () => this.make.person(this.#hasInitials));
    this.values.creator = this.#people.map(({ given, family }) => `${family}, ${given}`);
    return this.#people.map(({ given, family }) => `${given} ${family}`);
  }

  /** Somebody who had another part in it. */
  contributor(): string {
    const name = this.somebody();
    this.values.contributor!.push(name);
    return `${this.make.pick(["", "", "Dr. ", "Prof. "])}${name}`;
  }

  /** Settles its date, and gives it as printed. */
  date(exactness?: string): string {
    const { text, printed } = this.make.date(this.year, exactness);
    this.values.date = [text];
    return printed;
  }

  /** Settles its number in a series, and gives it as printed. */
  number(series: string): string {
    const { make, year } = this;
    const serial = String(make.random.whole(1, make.pick([12, 60, 900]))).padStart(2, "0");
    const figures = make.pick([
      serial,
      `${year}/${Number(serial)}`,
      `${year}-${serial}`,
      `${String(year).slice(2)}-${serial}`,
      `${year}-0${make.random.whole(1, 9)}-00${make.random.whole(1, 9)}`,
    ]);
    const code = `${make.letters(2, 4)}${make.pick(["-TR-", "-", "/R-", " "])}${make.pick([`${String(year).slice(2)}-`, ""])}${make.random.whole(10, 9000)}`;
    const number =
      (make.often(0.45) ? code : `${series} ${make.pick(["", "", "No. "])}${figures}`) +
      (make.often(0.08) ? " Revision 1" : "");
    this.values.identifier = [number];
    return number;
  }

  /** Sets its authors in one of the usual ways. */
  byline(page: Setter, names: string[], style: BylineStyle, type: Partial<Typography>): void {
    const { make } = this;
    const lesser = {
      ...type,
      bold: false,
      capitals: false,
      italic: make.often(0.3),
      ...(make.often(0.55) && { size: this.sized(0.85, 1) }),
    };
    const listed = (all: string[]): string =>
      all.join(", ").replace(/, (?=[^,]*$)/, make.pick([" and ", ", and ", " & ", ", "]));
    const inverted = this.#people.map(({ given, family }) => `${family}, ${given}`);
    const under = make.pick([
      ["employer"],
      ["employer"],
      ["employer", "address"],
      ["department", "university", "address"],
      ["address"],
    ] as const);
    const hasMail = make.often(0.4);
    const addressed = (name: string, at: number, column: Partial<Typography> = {}): void => {
      page.write(name, { ...type, ...column });
      const mail = hasMail ? [`${this.#people[at]!.family.toLowerCase().replace(/\W/g, "")}@example.org`] : [];
      page.write([...under.map((part) => make[part]()), ...mail].join("\n"), { ...lesser, ...column });
    };
    if (style === "addressed") {
      (make.often(0.2) ? inverted : names).forEach((name, at) => {
        addressed(name, at);
        page.skip(0.8);
      });
    } else if (style === "columns") {
      const width = Math.min(names.length, make.pick([2, 3]));
      for (let first = 0; first < names.length; first += width) {
        page.row(names.slice(first, first + width).map((name, at) => (column) => addressed(name, first + at, column)));
        page.skip(0.8);
      }
    } else {
      const mark = (name: string): string => `${name} ^${make.pick(["1", "2", "1,2", "a", "†"])}`;
      const withTowns = names.map((name) => `${name}, ${make.often(0.5) ? make.town() : make.employer()}`);
      const texts = {
        listed: make.often(0.15) ? withTowns.join(make.pick(["; ", "\n"])) : listed(names),
        marked: names.map(mark).join(make.pick([" , ", " "])),
        spaced: names.join(make.pick(["\t", "\t", " ", " · ", " × ", " | "])),
        inverted: inverted.join(this.#hasInitials ? ", " : "; "),
        stacked: make.often(0.25)
          ? listed(names)
              .replace(/, /g, ",\n")
              .replace(/ ?(and|&) /, make.pick(["\n$1\n", " $1\n", "\n$1 "]))
          : names.join("\n"),
      };
      page.write(texts[style], type);
      page.skip(0, 0.8);
      if (make.often(0.7))
        page.write(
          style === "marked"
            ? `^1 ${make.employer()}\n^2 ${make.university()}`
            : under.map((part) => make[part]()).join("\n"),
          lesser,
        );
    }
  }

  /** Sets its abstract, headed in one of the usual ways. */
  abstract(page: Setter, type: Partial<Typography> = {}): void {
    const { make } = this;
    const paragraphs = make.some(1, make.pick([1, 1, 3]), () => make.paragraph(2, 5));
    const heading = make.pick(["Abstract", "Abstract", "ABSTRACT", "Summary"]);
    const isRunIn = make.often(0.3);
    if (!isRunIn) page.write(heading, { ...type, bold: true });
    page.write((isRunIn ? `${heading}. ` : "") + paragraphs.join("\n"), { ...type, align: "left" });
    page.skip(1);
    this.values.abstract = [paragraphs.join(" ")];
  }

  prose(page: Setter, type: Partial<Typography> = {}): void {
    page.write(this.make.pick(["1 Introduction", "Introduction", "Background"]), { ...type, bold: true });
    page.skip(0.5);
    for (const paragraph of this.make.some(2, 4, () => this.make.paragraph()))
      if (page.top < 600) page.write(paragraph, type);
  }
}
