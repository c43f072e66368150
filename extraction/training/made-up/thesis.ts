import type { Typography } from "./setter.ts";
import { Work } from "./work.ts";

/** A thesis's title page, often typed in one size and scanned. */
export function thesis(seed: number): Work {
  const work = new Work(seed, 0.65);
  const { make, title, year, values } = work;
  const page = work.newPage(make.random.whole(70, 190));
  const plain: Partial<Typography> = { align: "centre", pitch: make.pick([1.2, 2, 2.2]), left: 130, right: 482 };
  const loud = (): Partial<Typography> => ({ ...plain, capitals: make.often(0.35) });
  const [author = ""] = work.authors(1, 1);
  const university = make.university();
  const kind = make.pick(["Thesis", "Dissertation"]);
  const degree = make.pick([
    "Doctor of Philosophy",
    "Doctor of Philosophy",
    "Master of Science",
    "Doctor of Education",
  ]);
  Object.assign(values, { publisher: [university], type: ["thesis"] });

  const heading = (): void =>
    page.write(make.often(0.4) ? make.broken(title) : title, {
      ...plain,
      size: work.sized(1, 1.7),
      bold: make.often(0.5),
      capitals: make.often(0.6),
    });
  const by = (): void => {
    const lead = make.pick([
      "by",
      "by",
      "By",
      `${kind} by`,
      `A ${kind.toLowerCase()} presented\nby`,
      "Submitted by",
      "",
    ]);
    page.write(lead, plain);
    page.write(author + make.pick(["", "", "", "", "", ", Jr.", ", B.Sc.", ", M.A."]), loud());
    const earlier = (): string =>
      `${make.pick(["B.A.", "B. S.", "M.Sc.", "B. Arch.", "M. Ed."])}, ${make.university()}${make.pick([`, ${year - make.random.whole(2, 9)}`, ""])}`;
    if (make.often(0.3)) page.write([...make.some(1, 2, earlier), make.pick(["", make.place()])].join("\n"), plain);
  };
  const formula = (): void => {
    const forms = [
      `A ${kind} submitted in partial fulfillment of the requirements for the degree of\n${degree}`,
      `A ${kind}\nPresented to the Faculty of the Graduate School in Candidacy for the Degree of ${degree}`,
      `In Partial Fulfillment of the Requirements\nFor the Degree of\n${degree}\nin ${make.department().replace(/.* of /, "")}`,
    ];
    page.write(make.pick(forms), loud());
  };
  const school = (): void =>
    page.write([make.pick(["", make.department()]), university, make.pick(["", make.place()])].join("\n"), loud());
  const dated = (): void => {
    if (make.often(0.92)) page.write(work.date(make.pick(["year", "month", "month", "day"])), plain);
  };
  const committee = (): void => {
    const forms = [
      () => `${make.pick(["Supervisor", "Advisor", "Major Professor"])}: ${work.contributor()}`,
      () =>
        `${make.pick(["Approved by:", "Committee:", "APPROVED:"])}\n${work.contributor()}, Chair\n${work.contributor()}\n${work.contributor()}`,
      () => `${work.contributor()}\nSupervisor`,
    ];
    if (make.often(0.45))
      page.write(make.pick(forms)(), { ...plain, align: make.pick(["left", "centre"]), pitch: 1.3 });
  };
  // Some universities print a form, which the candidate fills in.
  const filledIn = (): void => {
    const left = { pitch: 2, capitals: false };
    page.write(`${make.pick(["Title", "TITLE", "Title:"])} ${make.often(0.5) ? title.toUpperCase() : title}`, left);
    page.skip(1);
    page.write(`Presented by ${author}\nAccepted by the ${make.department()}`, left);
  };
  const degreeLine = (): void =>
    page.write(`${university}, Ph.D., ${work.date("year")}\n\n${make.pick(["", `© ${year + 1}`])}`, plain);
  const orders = [
    [heading, by, degreeLine],
    [school, formula, filledIn, committee, dated],
    [heading, by, formula, school, dated, committee],
    [heading, by, formula, committee, dated, school],
    [heading, formula, school, by, dated],
    [school, heading, formula, by, committee, dated],
    [heading, by, formula, school, dated],
    [heading, by, dated, formula, school],
  ];
  for (const part of make.pick(orders)) {
    part();
    page.skip(1, 3.5);
  }
  if (values.date?.length && make.often(0.3)) page.write(`© ${make.pick([year, year, year + 1])} ${author}`, plain);
  if (work.look.isScanned && make.often(0.4)) {
    page.top = 755;
    page.write(make.sentence(), { left: 20, right: 600 });
  }
  if (make.often(0.25)) work.abstract(work.newPage(make.pick([80, 300])), { pitch: make.pick([1.2, 2]) });
  return work;
}
