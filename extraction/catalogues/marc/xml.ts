import type { XmlNode } from "../xml/tree.ts";
import { MarcField, type MarcRecord } from "./record.ts";

export function marcRecordOf(node: XmlNode): MarcRecord {
  const tagOf = (field: XmlNode): string => field.attribute("tag") ?? "no tag";
  const subfieldsOf = (field: XmlNode): MarcField["subfields"] =>
    field.all("subfield").map((subfield) => ({ code: subfield.attribute("code") ?? "", text: subfield.text }));
  const indicatorsOf = (field: XmlNode): string =>
    ["ind1", "ind2"].map((name) => /^\d/.exec(field.attribute(name) ?? "")?.[0] ?? " ").join("");
  return {
    leader: node.all("leader")[0]?.text.replace(/^\s*\n\s*/, "") ?? "",
    controls: node.all("controlfield").map((field) => [tagOf(field), field.text]),
    fields: node.all("datafield").map((field) => new MarcField(tagOf(field), indicatorsOf(field), subfieldsOf(field))),
  };
}
