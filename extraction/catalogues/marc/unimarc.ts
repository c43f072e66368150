// Union catalogues mix UNIMARC records in, whose tags mean other things. Its main fields are put into MARC 21's terms.

import { MarcField, type MarcRecord } from "./record.ts";

/** The tag in MARC 21, and pairs of a subfield's code here and there. */
const FIELDS: Partial<Record<string, [tag: string, codes: string]>> = {
  "010": ["020", "aa"],
  "011": ["022", "aa"],
  "101": ["041", "aa"],
  "200": ["245", "aa eb hn ip fc gc"],
  "205": ["250", "aa"],
  "210": ["260", "aa cb dc"],
  "214": ["260", "aa cb dc"],
  "215": ["300", "aa"],
  "225": ["490", "aa vv xx"],
  "300": ["500", "aa"],
  "328": ["502", "aa"],
  "330": ["520", "aa"],
  "371": ["506", "aa"],
  "510": ["246", "aa eb"],
  "517": ["246", "aa eb"],
  "606": ["650", "aa xx yz zy"],
  "607": ["651", "aa xx yz zy"],
  "610": ["653", "aa"],
  "700": ["100", "aa"],
  "701": ["700", "aa"],
  "702": ["700", "aa"],
  "710": ["110", "aa bb"],
  "711": ["710", "aa bb"],
  "712": ["710", "aa bb"],
  "856": ["856", "uu qq zz"],
};

export const isUnimarc = ({ fields }: MarcRecord): boolean =>
  fields.some((field) => field.tag === "200" && field.peek("a")) && !fields.some(({ tag }) => tag === "245");

function translated(field: MarcField): MarcField[] {
  const [tag, pairs] = FIELDS[field.tag] ?? [];
  const codes = new Map(pairs?.split(" ").map((pair) => [pair.charAt(0), pair.charAt(1)]));
  const isPerson = field.tag.startsWith("70");
  const kept = isPerson
    ? [{ code: "a", text: [field.peek("a"), field.peek("b")].filter(Boolean).join(", ").replace(",,", ",") }]
    : field.subfields.flatMap(({ code, text }) => {
        const inMarc21 = codes.get(code);
        return inMarc21 ? { code: inMarc21, text } : [];
      });
  if (/^7.2$/.test(field.tag)) kept.push({ code: "4", text: "ctb" });
  const rest = field.subfields.filter(({ code }) => !codes.has(code) && !(isPerson && code === "b"));
  return [...(tag ? [new MarcField(tag, "  ", kept)] : []), new MarcField(`UNIMARC ${field.tag}`, "  ", rest)];
}

export const inMarc21 = (record: MarcRecord): MarcRecord =>
  isUnimarc(record) ? { ...record, fields: record.fields.flatMap(translated) } : record;
