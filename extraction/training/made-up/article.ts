import type { Setter, Typography } from "./setter.ts";
import type { Inventor } from "./words.ts";
import { Work } from "./work.ts";

/** Function words, around which a title in another language is made. */
const FRENCH = { links: ["Une étude des", "dans les", "et de la"], ending: "ées" };
const FOREIGN = [
  FRENCH,
  { links: ["Über die", "und ihre", "für die"], ending: "ungen" },
  { links: ["Un estudio de las", "para los", "y sus"], ending: "ción" },
];

function foreignPhrase(make: Inventor, { links, ending }: typeof FRENCH): string {
  return links.map((words) => `${words} ${make.coined().toLowerCase()}${ending}`).join(" ");
}

/** A meeting's short name, which looks like a report number and is none. */
function meetingLine(work: Work): string {
  const { make, year } = work;
  const month = work.date("month").replace(/,? \d+$/, "");
  const name =
    make.letters(3, 5) + make.pick([` ${year}`, `'${String(year).slice(2)}`, `-${make.random.whole(2, 30)}`]);
  return `${make.pick(["", "Proceedings of "])}${name}, ${make.town()}, ${make.pick([`3-6 ${month}`, `${month} 3-6,`, month])} ${year}`;
}

/** The first page of an article, with a masthead, a citation line or neither. */
export function article(seed: number): Work {
  const work = new Work(seed, 0.2);
  const { make, values, year } = work;
  const page = work.newPage(make.random.whole(30, 60));
  const align = make.pick(["left", "centre", "centre"] as const);
  const small: Partial<Typography> = { size: 8 };
  const subject = make.subject();
  const journal = make.pick([
    `Journal of ${subject}`,
    `${subject} Letters`,
    `Annals of ${subject}`,
    `${make.town()} ${subject} Review`,
  ]);
  const isInJournal = make.often(0.5);
  const isInProceedings = !isInJournal && make.often(0.5);
  values.type = [isInJournal ? "journal article" : isInProceedings ? "conference paper" : "article"];
  if (isInProceedings) page.write(meetingLine(work), { ...small, align });
  if (isInJournal) {
    if (make.often(0.5)) page.write(journal, { align, size: work.sized(1.3, 2.8), bold: make.often(0.6) });
    page.write(
      `${journal}, Vol. ${make.random.whole(1, 60)}, ${work.date(make.pick(["year", "month"]))}, pp. 11-${make.random.whole(12, 40)}`,
      { ...small, align },
    );
  }
  page.skip(2, 5);
  if (make.often(0.12))
    page.write(make.pick([`Chapter ${make.random.whole(1, 20)}`, "Research Article"]), {
      align,
      size: work.sized(1, 1.6),
    });
  page.skip(0.6);
  const shown = { align, size: work.sized(1.1, 2), bold: make.often(0.7), capitals: make.often(0.2) };
  if (make.often(0.12)) return withMargin(work, page, shown);
  if (make.often(0.1)) return inNarrowColumn(work, page, shown);
  page.write(work.title, shown);
  if (make.often(0.12)) {
    const alternative = foreignPhrase(make, make.pick(FOREIGN));
    values.alternative = [alternative];
    page.skip(0.2, 1);
    page.write(alternative, {
      ...shown,
      size: Math.round(shown.size * make.pick([1, 0.8])),
      italic: make.often(0.5),
    });
  }
  page.skip(0.8, 2);
  const style = make.pick([
    "listed",
    "listed",
    "marked",
    "spaced",
    "inverted",
    "addressed",
    "addressed",
    "columns",
    "columns",
  ] as const);
  const names = work.authors(
    1,
    style === "addressed" ? 4 : style === "listed" && make.often(0.1) ? 150 : make.pick([3, 6, 12]),
  );
  work.byline(page, names, style, {
    align,
    size: work.sized(1, 1.25),
    bold: make.often(0.25),
    capitals: make.often(0.15),
  });
  page.skip(0.8);
  if (isInJournal && make.often(0.4)) {
    page.write(`Received ${make.date(year - 1, "day").printed}; accepted ${make.date(year - 1, "day").printed}`, {
      ...small,
      align,
    });
    if (make.often(0.4))
      page.write(`${make.pick(["Communicated by", "Editor:"])} ${work.contributor()}`, { ...small, align });
  }
  page.skip(0.8);
  if (make.often(0.1)) page.write(`Corresponding author:\n${names[0]}\n${make.university()}`);
  page.skip(0.5);
  const translated = (): void =>
    page.write(`Résumé\n${make.some(8, 14, () => `${foreignPhrase(make, FRENCH)}.`).join(" ")}`);
  const hasTranslation = make.often(0.15) && page.top < 330;
  if (hasTranslation && work.year % 2 === 0) translated();
  if (page.top < 480) work.abstract(page);
  if (hasTranslation && work.year % 2 === 1) translated();
  if (page.top < 600 && make.often(0.5)) {
    values.subject = make.keywords();
    page.write(`Keywords: ${values.subject.join(make.pick([", ", "; "]))}`);
    page.skip(1);
  }
  work.prose(page);
  if ((isInJournal || isInProceedings) && page.top < 720 && make.often(0.5)) {
    page.top = 730;
    values.publisher = [make.pick([`${make.name()} Press`, make.incorporated(), make.agency()])];
    values.identifier = [`10.5555/${make.letters(3, 4).toLowerCase()}.${year}.${make.random.whole(100, 999)}`];
    page.write(
      `© ${year} ${values.publisher[0]}. All rights reserved.\n${make.pick(["DOI: ", "doi:", "https://doi.org/"])}${values.identifier[0]}`,
      small,
    );
  }
  return work;
}

/** Title and authors head the left column, and the text starts beside them. */
function inNarrowColumn(work: Work, page: Setter, title: Partial<Typography>): Work {
  const { make } = work;
  const head = (column: Partial<Typography>): void => {
    page.write(work.title, { ...title, ...column });
    page.skip(1);
    work.byline(page, work.authors(1, 4), "addressed", { ...column, size: work.sized(1, 1.4), bold: make.often(0.5) });
    work.prose(page, column);
  };
  page.row([head, (column) => page.write(make.some(5, 5, () => make.paragraph()).join("\n"), column)]);
  return work;
}

/** A margin names the editors, and dates each step under a caption. */
function withMargin(work: Work, page: Setter, title: Partial<Typography>): Work {
  const { make } = work;
  const day = (): string => make.date(work.year, "day").printed;
  const margin = (column: Partial<Typography>): void => {
    page.skip(0, 8);
    const notes = [
      ["Edited by", work.contributor()],
      ["Reviewed by", work.contributor()],
      ["Received", day()],
      ["Published", work.date("day")],
    ];
    for (const [caption = "", value = ""] of notes) {
      page.write(caption, { ...column, size: 8, bold: true });
      page.write(value, { ...column, size: 8 });
      page.skip(0.8);
    }
  };
  const main = (column: Partial<Typography>): void => {
    page.write(work.title, { ...title, ...column, align: "left" });
    page.skip(1);
    work.byline(page, work.authors(1, 4), make.pick(["listed", "marked"]), column);
    page.skip(1);
    work.prose(page, column);
  };
  page.row([margin, main], [0.25, 0.75]);
  delete work.values.type;
  return work;
}
