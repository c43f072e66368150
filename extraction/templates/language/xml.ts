import { SaxesParser } from "saxes";

/** Something wrong at this offset of the source. */
export class Fault extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export interface Element {
  name: string;
  offset: number;
  attributes: Map<string, { value: string; offset: number }>;
  children: Element[];
  /** Its own text, trimmed. */
  text: string;
  /** Where in the source a character of `text` stands. */
  offsetOf(index: number): number;
}

const QUOTE = `"“”„`;
const APOSTROPHE = `'‘’`;
const MARKUP = /<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<[?\w][^<]*/g;
const ATTRIBUTE = new RegExp(
  `=\\s*(?:"[^"]*"(?=[\\s/?>])|'[^']*'(?=[\\s/?>])|[${QUOTE}][^${QUOTE}]*[${QUOTE}]|[${APOSTROPHE}][^${APOSTROPHE}]*[${APOSTROPHE}])|>[^]*`,
  "g",
);

/** Word processors curl the quotes around attributes, and pad a page with hard spaces. Every offset stays as it was. */
function straighten(source: string): string {
  const straightenValue = (part: string): string => {
    if (part.startsWith(">")) return part;
    const quote = QUOTE.includes(part.at(-1) ?? "") ? '"' : "'";
    return part.slice(0, -1).replace(/(?<==\s*)\S/, quote) + quote;
  };
  return source
    .replaceAll("\u00a0", " ")
    .replace(MARKUP, (markup) => (markup.startsWith("<!") ? markup : markup.replace(ATTRIBUTE, straightenValue)));
}

/** Walks the source from `start`, where an element's content begins, past `index` characters of its text. */
function sourceOffset(source: string, start: number, index: number): number {
  const unit = /<!--[^]*?-->|<!\[CDATA\[|\]\]>|(&#?\w+;|[^])/y;
  unit.lastIndex = start;
  let seen = 0;
  for (let match = unit.exec(source); match; match = unit.exec(source)) {
    if (match[1] !== undefined && seen++ === index) return match.index;
  }
  return start;
}

function explain(error: Error): string {
  const message = error.message.replace(/^\d+:\d+: /, "").replace(/\.$/, "");
  const hint = /entity|disallowed character/.test(message) ? ' Write "&" as &amp; and "<" as &lt;.' : "";
  return `This is not well-formed XML: ${message}.${hint}`;
}

/** Reads XML into a tree that remembers positions. No entity is ever defined or fetched. Throws a `Fault`. */
export function readXml(written: string): Element {
  // XML allows nothing before its declaration, but a pasted template often has a blank line there.
  const source = straighten(written).replace(/^\s*<\?xml\s[^>]*\?>/, (declaration) => declaration.replace(/./g, " "));
  const parser = new SaxesParser();
  const open: { element: Element; start: number }[] = [];
  let root: Element | undefined;
  const addText = (text: string): void => {
    const current = open.at(-1);
    if (current) current.element.text += text;
  };
  parser.on("error", (error) => {
    // The parser reads on to the next semicolon before it gives up on a bare ampersand.
    const bare = source
      .replace(MARKUP, (part) => (part.startsWith("<!") ? " ".repeat(part.length) : part))
      .search(/&(?!#?\w+;)/);
    if (bare >= 0 && bare < parser.position)
      throw new Fault('Write "&" as &amp;, and join conditions with "and".', bare);
    throw new Fault(explain(error), Math.max(0, parser.position - 1));
  });
  parser.on("doctype", () => {
    throw new Fault("A template cannot have a DOCTYPE or define entities.", source.indexOf("<!DOCTYPE"));
  });
  parser.on("opentag", (tag) => {
    const offset = source.lastIndexOf("<", parser.position - 1);
    const attributes: Element["attributes"] = new Map();
    const places = [...source.slice(offset, parser.position).matchAll(/([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g)];
    for (const [name, value] of Object.entries(tag.attributes)) {
      const written = places.find((place) => place[1] === name);
      attributes.set(name, { value, offset: offset + (written?.index ?? 0) });
    }
    const element = { name: tag.name, offset: offset + 1, attributes, children: [], text: "", offsetOf: () => offset };
    open.at(-1)?.element.children.push(element);
    open.push({ element, start: parser.position });
    root ??= element;
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const closed = open.pop();
    if (!closed) return;
    const { element, start } = closed;
    const padding = element.text.length - element.text.trimStart().length;
    element.text = element.text.trim();
    element.offsetOf = (index) => sourceOffset(source, start, padding + index);
  });
  if (source.trim() !== "") parser.write(source).close();
  if (!root) throw new Fault("The template is empty. It should hold a <structdef> element.", 0);
  return root;
}
