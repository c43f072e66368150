import { capitalise } from "../../values/text.ts";
import type { Typography } from "./setter.ts";
import { Work } from "./work.ts";

const SERIES = {
  report: ["Technical Report", "Research Report", "Tech Report", "Special Publication", "Technical Note"],
  "working paper": ["Working Paper", "Discussion Paper"],
};

/** A report's cover, and sometimes a page of front matter or a form after it. */
export function report(seed: number): Work {
  const work = new Work(seed, 0.3);
  const { make, values } = work;
  const page = work.newPage(make.random.whole(40, 110));
  const plain = {
    align: make.pick(["left", "centre", "centre", "right"] as const),
    size: work.sized(1, 1.3),
    pitch: make.pick([1.2, 1.2, 1.5, 2]),
  };
  const type = make.pick(["report", "report", "working paper"] as const);
  const series = make.pick(SERIES[type]);
  const issuer = make.often(0.7) ? make.agency() : make.university();
  const hasForm = make.often(0.2);
  const titleSize = work.sized(1.2, 2.6);
  const names = work.authors(1, make.pick([2, 3, 6]));
  const shownTitle = {
    ...plain,
    size: titleSize,
    bold: make.often(0.7),
    capitals: make.often(0.3),
    right: work.look.body.right - make.pick([0, 60]),
  };
  Object.assign(values, { publisher: [issuer], type: [type] });

  const label = make.pick(["", "", "", "", "Published by", "Institution:"]);

  const masthead = (): void => {
    const subject = make.subject();
    const forms = [
      `${subject} ${series} Series`,
      `${series}s in ${subject}`,
      series,
      `${make.letters(3, 4)} ${subject} Publications`,
      make.letters(3, 5),
      `${subject} Bulletin`,
    ];
    if (make.often(0.5))
      page.write(make.pick(forms), {
        ...plain,
        size: work.sized(1.1, 3.2),
        bold: make.often(0.6),
        capitals: make.often(0.4),
      });
  };
  const numbered = (): void => {
    if (make.often(0.25)) return;
    const number = work.number(series);
    page.write(make.often(0.25) ? number.replace(/ (?=No|\d|Rev)/, "\n") : number, {
      ...plain,
      size: work.sized(1, 1.8),
      align: make.pick([plain.align, "right"]),
    });
  };
  const heading = (): void => {
    page.skip(1, 5);
    const isNamed = make.often(0.07);
    const main = isNamed ? make.pick([make.coined(), make.letters(4, 6), make.subject()]) : work.title;
    page.write(make.often(0.3) ? make.broken(main) : main, shownTitle);
    if (isNamed || make.often(0.2)) {
      const subtitle =
        make.pick(["", "", `Volume ${make.random.whole(1, 4)}: `, "Part II. "]) +
        make
          .title()
          .slice(0, 70)
          .replace(/:.*| \S*$/, "");
      page.skip(0, 1.2);
      page.write(subtitle, {
        ...shownTitle,
        size: Math.round(make.pick([0.6, 0.75, 0.85]) * titleSize),
        bold: make.often(0.3),
        capitals: false,
      });
      values.title = [`${main}: ${subtitle}`];
    }
    page.skip(1);
    if (make.often(0.15))
      page.write(
        make.pick(["Final Report", "Interim Report", "Version 1.2", "Draft", "Conference Presentation"]),
        plain,
      );
  };
  const by = (): void => {
    if (hasForm && make.often(0.4)) return page.write(make.company(), { ...plain, capitals: true });
    if (!hasForm && make.often(0.16)) {
      // A body wrote it, or nobody is named.
      values.creator = make.often(0.6) ? [make.often(0.5) ? make.incorporated() : make.agency()] : [];
      return page.write(
        values.creator
          .map(
            (body) =>
              `${make.pick(["Prepared by", "Prepared by:", "by", "Author:"])}${make.pick(["\n", "\n", " "])}${body}\n${make.place()}`,
          )
          .join(),
        plain,
      );
    }
    if (make.often(0.3)) page.write(make.pick(["by", "Prepared by", "Authors:", "Principal Investigator:"]), plain);
    const style = make.pick(["listed", "stacked", "stacked", names.length > 3 ? "columns" : "addressed"] as const);
    work.byline(page, names, style, {
      ...plain,
      pitch: style === "stacked" ? make.pick([1.25, 1.6, 2.3]) : 1.25,
      bold: make.often(0.2),
      ...(make.often(0.15) && { size: Math.min(titleSize, 16) }),
    });
  };
  const circumstance = (): void => {
    const contract = `${make.letters(3, 3)}${make.random.whole(1, 9)}-${make.random.whole(10000, 99999)}`;
    const forms = [
      `Prepared for\n${make.agency()}\nunder Contract ${contract}`,
      `Grant No. ${contract}`,
      `Presented at the ${make.subject()} Conference\n${make.place()}, June 3-6, ${work.year + make.pick([0, -1])}`,
    ];
    const at = make.random.whole(0, 6);
    page.write(forms[at] ?? "", { ...plain, pitch: 1.25 });
    if (at < 2) values.relation = [`${at === 0 ? "Contract" : "Grant"} ${contract}`];
    if (at === 2 && values.date?.length === 0) delete values.date;
  };
  const dated = (): void => {
    if (make.often(0.88)) page.write(make.pick(["", "", "", "", "Date: ", `${make.town()}, `]) + work.date(), plain);
  };
  const imprint = (): void => {
    page.write(
      [
        label,
        issuer,
        make.pick([
          "",
          make.address(),
          `${work.somebody()}, ${make.pick(["Director", "Secretary"])}`,
          `${work.somebody()}\nMinister`,
        ]),
      ].join("\n"),
      { ...plain, pitch: 1.25 },
    );
  };
  const officials = (): void => {
    const offices = ["Minister", "Director General", "Chief Engineer", "Commissioner", "Project Officer"];
    const holder = (column: Partial<Typography>): void => {
      page.write(work.somebody(), { ...column, bold: make.often(0.5) });
      page.write(make.pick(offices), { ...column, size: work.sized(0.8, 1) });
    };
    if (make.often(0.15)) page.row(make.some(1, 3, () => holder));
  };
  const orders = [
    [masthead, numbered, heading, by, officials, dated, circumstance, imprint],
    [imprint, masthead, heading, by, numbered, dated, circumstance],
    [numbered, dated, heading, by, circumstance, imprint],
    [masthead, officials, heading, numbered, by, circumstance, dated, imprint],
    [masthead, by, heading, numbered, dated, imprint],
  ];
  for (const part of make.pick(orders)) {
    part();
    page.skip(0.7, 2.5);
  }
  if (label && make.often(0.6)) page.write(make.agency(), plain);
  if (hasForm) form(work, names, issuer);
  else if (make.often(0.5)) frontMatter(work);
  return work;
}

/** An abstract, or a list of contents that names one. */
function frontMatter(work: Work): void {
  const { make } = work;
  const page = work.newPage(80);
  if (make.often(0.5)) {
    work.abstract(page);
    page.write(`Acknowledgements\nWe thank ${work.somebody()} and ${work.somebody()}. ${make.paragraph(1, 2)}`);
    return;
  }
  const entries = make.some(
    8,
    16,
    (at) =>
      `${at + 1}.${make.random.whole(1, 4)} ${capitalise(make.sentence().slice(0, 50))} ${make.pick(["", "........"])} ${3 * at + 1}`,
  );
  page.write(["Table of Contents", make.pick(["Executive Summary", "Abstract"]), ...entries].join("\n"), {
    pitch: 1.5,
  });
}

/** Standard Form 298, in one column. */
function form(work: Work, names: string[], issuer: string): void {
  const { make, values } = work;
  const page = work.newPage(50);
  const abstract = make.paragraph();
  values.abstract = [abstract];
  const date = values.date?.[0] ?? work.date("month");
  const cells = {
    "REPORT DOCUMENTATION PAGE": "",
    "2. REPORT DATE": date,
    "3. DATES COVERED": "",
    "4. TITLE AND SUBTITLE": values.title![0]!,
    "6. AUTHOR(S)": names.join(", "),
    "7. PERFORMING ORGANIZATION NAME(S) AND ADDRESS(ES)": issuer,
    "13. SUPPLEMENTARY NOTES": "",
    "14. ABSTRACT": abstract,
    "16. SECURITY CLASSIFICATION": "",
  };
  for (const [label, value] of Object.entries(cells)) {
    page.write(label, { size: 8, bold: true });
    page.write(value);
    page.skip(1);
  }
}
