import { attributeOf, childOf, findAll, rewrite, textIn, type XmlElement, type XmlContent } from "../xml.ts";
import { dropAddresses, isPageField } from "./cleaning.ts";

const COMMENT_MARK = /^comment(?:RangeStart|RangeEnd|Reference)$/;
/** What a paragraph, a table or some letters looked like before a tracked change, and the ends of what was moved. */
const EARLIER_STATE = /^(?:\w+Pr(?:Ex)?Change|tblGridChange|move(?:From|To)Range(?:Start|End))$/;

/** Makes a part read as it would with all tracked changes accepted, no comments, and no links to other files. */
export function cleanOpenXml(root: XmlElement): void {
  const deletedRows = new Set(rowsIn(root).filter((row) => childOf(row, "trPr", "del")));
  rewrite(root, (element) => (deletedRows.has(element) ? [] : accepted(element)));
  const frozen = marksOfChangingFields(root);
  if (frozen.size > 0) rewrite(root, (element) => (frozen.has(element) ? [] : element));
}

const rowsIn = (parent: XmlElement): XmlElement[] => findAll(parent, "tr").flatMap((row) => [row, ...rowsIn(row)]);

function accepted(element: XmlElement): XmlContent | XmlContent[] {
  const { name, tag, children } = element;
  if (name === "del" || name === "moveFrom" || COMMENT_MARK.test(name) || EARLIER_STATE.test(name)) return [];
  if (name === "ins" || name === "moveTo") return children;
  if (name === "Relationship" && (attributeOf(element, "TargetMode") ?? "Internal") !== "Internal") return [];
  if (name === "fldSimple" && !isPageField(attributeOf(element, "instr") ?? "")) return children;
  if (name === "fld" && attributeOf(element, "type") !== "slidenum") {
    const run = children.filter((child) => child !== childOf(element, "pPr"));
    return { tag: tag.replace(/fld$/, "r"), name: "r", attributes: {}, children: run };
  }
  dropAddresses(element);
  return element;
}

/** A field runs from a mark that begins it, through its instruction and its saved text, to a mark that ends it. */
function marksOfChangingFields(root: XmlElement): Set<XmlElement> {
  const marks = findAll(root, "fldChar", "instrText");
  const changing = new Set(marks);
  const open: XmlElement[][] = [];
  for (const mark of marks) {
    const kind = attributeOf(mark, "fldCharType");
    if (kind === "begin") open.push([]);
    open.at(-1)?.push(mark);
    const field = kind === "end" ? (open.pop() ?? []) : [];
    if (isPageField(field.map(textIn).join(""))) for (const kept of field) changing.delete(kept);
  }
  return changing;
}
