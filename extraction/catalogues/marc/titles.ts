import type { MarcDescription, MarcField } from "./record.ts";

/** The parts of a title. Its medium, $h, stands among them, and may carry the mark that leads to the next. */
const PARTS = "abfgknps";

/** "Title: subtitle. Part", and after that any parallel titles. */
export function titlesIn(field: MarcField, { plain, isOwn }: MarcDescription): string[] {
  let whole = "";
  let before = "";
  for (const { code, text } of field.with(`${PARTS}h`)) {
    const mark = /^[=;]/.exec(text)?.[0] ?? /[=;,]$/.exec(before)?.[0];
    before = text;
    if (code === "h") continue;
    const part = isOwn ? text : plain(text).replace(/^[:=;] /, "");
    const stop = /[.?!]$/.test(whole) ? " " : ". ";
    const led = mark === "=" ? " = " : mark && `${mark} `;
    whole += (whole && ((!isOwn && led) || ("bk".includes(code) ? ": " : stop))) + part;
  }
  field.takeAll(PARTS);
  if (isOwn) return [whole];
  const isParallel = field.subfields.some(({ text }) => /^=|=$/.test(text));
  // Some systems mark the article that is not filed by.
  const title = whole.replaceAll(" : ", ": ").replace(/<<(.{1,10})>>/, "$1");
  return isParallel ? title.split(" = ") : [title];
}

export function describeTitles(record: MarcDescription): void {
  const { entry, fields, isOwn } = record;
  for (const field of fields("245"))
    for (const title of titlesIn(field, record)) if (!isOwn || title !== "[Untitled]") entry.add("title", title, "245");
  for (const field of fields("130", "240", "242", "246", "247")) {
    const language = field.tag === "242" ? field.take("y") : undefined;
    // A uniform title such as "Works" names no work.
    if (field.tag === "240" && !field.peek("l")) continue;
    const wanted = isOwn || entry.first("title") ? "alternative" : "title";
    for (const title of titlesIn(field, record))
      if (title !== entry.first("title")) entry.add(wanted, title, field.tag, { language });
  }
}
