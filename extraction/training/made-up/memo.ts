import { Work } from "./work.ts";

/** A page whose values stand in labelled rows, or in a block of two columns over the title. */
export function memo(seed: number): Work {
  const work = new Work(seed, 0.3);
  const { make, values } = work;
  const page = work.newPage(make.random.whole(50, 100));
  const names = work.authors(1, 3);
  const issuer = make.agency();
  const kind = make.pick(["Memorandum", "Memorandum", "Technical Note", ""]);
  if (kind) values.type = [kind === "Memorandum" ? "memorandum" : "report"];
  values.publisher = [issuer];

  if (make.often(0.25)) {
    const own = [issuer, work.number(kind || "Note")];
    const people = [...names.flatMap((name) => [name, make.company()]), work.date("month")];
    page.row([
      (column) => page.write(own.join("\n"), column),
      (column) => page.write(people.join("\n"), { ...column, align: "right" }),
    ]);
    page.skip(1.5, 3);
    page.write(work.title, { align: "centre", size: work.sized(1, 1.3) });
  } else {
    page.write(issuer, {
      align: make.pick(["left", "centre"]),
      size: work.sized(1, 2),
      bold: true,
      capitals: make.often(0.4),
    });
    page.skip(0.5, 2);
    page.write(kind, { align: make.pick(["left", "centre"]), size: work.sized(1, 2), capitals: make.often(0.5) });
    page.skip(1, 2);
    const byline = make.pick([
      names.join(", "),
      names.join(" and "),
      names.join("\n"),
      names.map((name) => `${name}, ${make.town()}`).join("; "),
    ]);
    const earlier = make.date(work.year - make.random.whole(1, 3), "day").printed;
    const rows = [
      [make.pick(["Title", "Title", "Subject"]), work.title],
      [make.pick(["From", "Author", "Authors", "Prepared by", "Author(s)"]), byline],
      [make.pick(["Date", "Date", "Date of issue", "Published"]), work.date(make.pick(["day", "month"]))],
      ...(make.often(0.6) ? [[make.pick(["To", "To", "Copies to", "Attn"]), work.somebody()]] : []),
      ...(make.often(0.3) ? [[make.pick(["Approved by", "Reviewed by"]), work.contributor()]] : []),
      ...(make.often(0.3) ? [[make.pick(["Filed", "Received", "Supersedes", "Expires"]), earlier]] : []),
      ...(make.often(0.4) ? [[make.pick(["Number", "Reference", "Report No."]), work.number("Note")]] : []),
    ];
    const isInline = make.often(0.3);
    const colon = make.pick([":", ":", ""]);
    const capitals = make.often(0.3);
    const gap = make.pick([0.2, 1]);
    const isNumbered = make.often(0.2);
    make.shuffled(rows).forEach(([label = "", value = ""], at) => {
      const lead = (isNumbered ? `(${at + 1}) ` : "") + (capitals ? label.toUpperCase() : label);
      const shown = value === work.title && capitals ? value.toUpperCase() : value;
      if (isInline) page.write(`${lead}: ${shown}`);
      else
        page.row(
          [(column) => page.write(lead + colon, { ...column, bold: !capitals }), (column) => page.write(shown, column)],
          [0.3, 0.7],
        );
      page.skip(gap);
    });
  }
  page.skip(1.5, 3);
  if (make.often(0.3)) work.abstract(page);
  work.prose(page);
  return work;
}
