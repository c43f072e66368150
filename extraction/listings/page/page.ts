import { type ChildNode, type Element, isTag, isText } from "domhandler";
import type { NonEmpty } from "../../../common/non-empty.ts";
import { type KeyedWord, wordsOf } from "../../ontologies/language/lexicon.ts";
import { byStart, type Span } from "../../spans.ts";
import { wordSet } from "../../values/text.ts";
import { parseHtml } from "./html.ts";
import { splitPhrases } from "./phrases.ts";
import type { SavedPage } from "./saved-page.ts";

/** An element, with the stretch of the page's text that it holds. */
export interface Node extends Span {
  tag: string;
  className: string;
  /** What the markup calls it or its icon: class names, item properties, tooltips. */
  hints: string;
  href?: string;
  block: boolean;
  /** Only the root and the line breaks of preformatted text have none. */
  element?: Element;
  parent?: Node;
  children: Child[];
}

/** Any node but the root. */
export type Child = Node & { parent: Node };
export type Link = Node & { href: string };

/** A stretch of a page. With `text`, it stands for that in place of its words, as a link does for its address. */
export type FoundText = Span & { text?: string };

/** Text that the markup or its punctuation sets apart: a cell, a link, a line, a part between bars. */
export interface Phrase extends Span {
  /** The innermost element around it. */
  node: Node;
}

/** A page as one text, with a line break between blocks and a tab between cells. All places are offsets in it. */
export interface Page {
  url: string;
  /** What its links are relative to: its own address, unless it has a `<base>`. */
  base: string;
  title: string;
  text: string;
  words: KeyedWord[];
  /** In the order of the markup, beginning with the root. */
  nodes: NonEmpty<Node>;
  links: Link[];
  headings: Node[];
  phrases: Phrase[];
  /** The address of the page that continues this one. */
  next?: string;
  hasScripts: boolean;
}

const BLOCKS = wordSet(`address article aside blockquote body br caption center dd details dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu ol p pre section summary table tbody
  tfoot thead tr ul`);
/** Never read by a visitor, or not content. Struck-out text is a former price. */
const SKIPPED = wordSet(`script style noscript template iframe object select textarea input nav dialog canvas video
  audio map title s del strike`);
const SKIPPED_ROLES = wordSet("navigation contentinfo search dialog menu menubar tooltip");
const FORMATTING = wordSet("b strong i em u font mark sup sub abbr tt code big wbr nobr");
const KEPT_EMPTY = wordSet("br hr td th");
const HINTS = ["itemprop", "data-testid", "data-test", "data-qa", "data-automation", "data-label", "aria-label"];
const NEXT_WORD = "(?:(?:view |go to )?next|older|suivante?|weiter|nächste|siguiente)";
const NEXT = new RegExp(String.raw`^${NEXT_WORD}(?: \d+)?(?: \p{L}+)?[ >»›→]*$|^[>›→]$`, "iu");
const MAX_BUTTON_TEXT = 40;
// oxlint-disable-next-line no-control-regex -- these cannot be stored, and have no place in text
const INVISIBLE = /[\0-\x08\x0e-\x1f\u00ad\u200b-\u200f\u2060\ufeff]/g;

export const isHeading = (node: Node): boolean => node.tag.length === 2 && node.tag >= "h1" && node.tag <= "h6";
export const isCell = (node: Node): boolean => node.tag === "td" || node.tag === "th";
export const isLink = (node: Node): node is Link => Boolean(node.href);
export const textOf = (page: Page, span: Span): string => page.text.slice(span.start, span.end);

/** The address that a link leads to, if it is one that can be followed or stored. */
export function resolveLink(href: string | undefined, base: string): string | undefined {
  const url = href === undefined || href.startsWith("#") ? null : URL.parse(href, base);
  if (!url || !(/^https?:$/.test(url.protocol) || (url.protocol === "file:" && base.startsWith("file:")))) return;
  url.hash = "";
  return url.href;
}

function plainText(node: ChildNode): string {
  return isText(node) ? node.data : isTag(node) ? node.children.map(plainText).join("") : "";
}

function hintsOf({ name, attribs }: Element): string {
  let hints = attribs.class ?? "";
  for (const key of HINTS) if (attribs[key]) hints += ` ${attribs[key]}`;
  const tooltip = attribs.title ?? attribs.alt;
  // A long tooltip is a sentence, whose words name nothing.
  if (tooltip && tooltip.length < 20) hints += ` ${tooltip}`;
  return name === "address" ? `${hints} address` : hints;
}

function isSkipped({ name, attribs }: Element, parent: Node): boolean {
  if (SKIPPED.has(name) || SKIPPED_ROLES.has(attribs.role ?? "")) return true;
  return name === "footer" && (parent.tag === "body" || parent.parent?.tag === "body") && parent.tag !== "article";
}

/** Walks the tree once, writing its text and noting where each element and phrase lies. */
class Flattener {
  readonly page: Page;
  readonly #parts: string[] = [];
  #length = 0;
  /** What goes before the next text. */
  #gap = "";
  #phraseEnded = true;
  /** Elements that have no text yet, and so no start. */
  #unstarted: Node[] = [];
  #preformatted = 0;

  constructor(url: string) {
    this.page = {
      url,
      base: url,
      title: "",
      text: "",
      words: [],
      nodes: [{ tag: "root", className: "", hints: "", block: true, start: 0, end: 0, children: [] }],
      links: [],
      headings: [],
      phrases: [],
      hasScripts: false,
    };
  }

  read(children: ChildNode[]): Page {
    const [root] = this.page.nodes;
    this.#children(children, root);
    root.end = this.#length;
    const text = this.#parts.join("");
    return {
      ...this.page,
      text,
      headings: this.page.nodes.filter(isHeading),
      words: wordsOf(text),
      phrases: splitPhrases(text, this.page.phrases),
    };
  }

  #separate(gap: string): void {
    this.#phraseEnded = true;
    if (this.#gap !== "\n" && (gap !== " " || this.#gap === "")) this.#gap = gap;
  }

  #text(data: string, parent: Node): void {
    const spaced = data.replace(INVISIBLE, "").replace(/\s+/g, " ");
    const text = spaced.trim();
    if (spaced.startsWith(" ")) this.#gap ||= " ";
    if (!text) return;
    // "<a>Title</a>, 1998" keeps its comma close.
    const gap = this.#length === 0 || (this.#gap === " " && /^[,.;:)]/.test(spaced)) ? "" : this.#gap;
    const start = this.#length + gap.length;
    this.#parts.push(gap, text);
    this.#length = start + text.length;
    for (const node of this.#unstarted) node.start = start;
    this.#unstarted = [];
    const phrase = this.page.phrases.at(-1);
    if (this.#phraseEnded || !phrase) this.page.phrases.push({ start, end: this.#length, node: parent });
    else {
      phrase.end = this.#length;
      if (parent.start <= phrase.start) phrase.node = parent;
    }
    this.#phraseEnded = false;
    this.#gap = spaced.endsWith(" ") ? " " : "";
  }

  #children(children: ChildNode[], parent: Node): void {
    const inRunningText = children.length > 1 && children.some((child) => isText(child) && /\p{L}/u.test(child.data));
    const icons: { hints: string; before: number }[] = [];
    for (const child of children) {
      if (isTag(child)) {
        const hints = this.#element(child, parent, inRunningText);
        if (hints) icons.push({ hints, before: parent.children.length });
      } else if (isText(child) && this.#preformatted === 0) this.#text(child.data, parent);
      else if (isText(child)) this.#lines(child.data, parent);
    }
    // An icon tells what stands beside it.
    for (const { hints, before } of icons) {
      const described = icons.length === 1 ? parent : parent.children[before];
      if (described) described.hints += ` ${hints}`;
    }
  }

  #lines(data: string, parent: Node): void {
    for (const [at, line] of data.split(/\r?\n/).entries()) {
      if (at > 0) {
        const place = { start: this.#length, end: this.#length };
        parent.children.push({ tag: "br", className: "", hints: "", block: true, parent, children: [], ...place });
        this.#separate("\n");
      }
      // Preformatted text sets its columns with spaces. Two after a full stop only part sentences.
      for (const [column, cell] of line.split(/\t\s*| {3,}|(?<![.?!:]) {2}/).entries()) {
        if (column > 0) this.#separate("\t");
        this.#text(cell, parent);
      }
    }
  }

  /** Notes what the page says of itself, also in parts whose text is left out. */
  #note(element: Element): void {
    const { name, attribs } = element;
    if (name === "script") this.page.hasScripts = true;
    else if (name === "title")
      this.page.title ||= plainText(element).replace(INVISIBLE, "").replace(/\s+/g, " ").trim();
    else if (name === "base") this.page.base = resolveLink(attribs.href, this.page.base) ?? this.page.base;
    else if ((name === "a" || name === "link") && !this.page.next) {
      const label = attribs["aria-label"] ?? (element.children.length < 4 ? plainText(element) : "");
      const isNext = /\bnext\b/i.test(attribs.rel ?? "") || (label.length < 200 && NEXT.test(label.trim()));
      if (isNext) this.page.next = resolveLink(attribs.href, this.page.base);
    }
  }

  #noteAll(element: Element): void {
    this.#note(element);
    for (const child of element.children) if (isTag(child)) this.#noteAll(child);
  }

  /** Returns the hints of an element without text, which may be an icon. */
  #element(element: Element, parent: Node, inRunningText: boolean): string | undefined {
    const { name: tag, attribs } = element;
    if (tag === "svg") return `${hintsOf(element)} ${plainText(element).trim().slice(0, 20)}`;
    if (isSkipped(element, parent) || (tag === "button" && plainText(element).trim().length < MAX_BUTTON_TEXT)) {
      this.#noteAll(element);
      return undefined;
    }
    this.#note(element);
    const className = attribs.class ?? "";
    const hints = hintsOf(element);
    const block = BLOCKS.has(tag);
    const href = tag === "a" ? attribs.href?.trim() : undefined;
    const node: Child = { tag, className, hints, href, block, element, parent, children: [], start: -1, end: -1 };
    // A highlighted word belongs to the phrase around it.
    const inTitle = parent.tag === "a" || isHeading(parent);
    const emphasis = inRunningText && !block && (inTitle || (FORMATTING.has(tag) && !this.#phraseEnded));
    const gap = block ? "\n" : isCell(node) ? "\t" : FORMATTING.has(tag) && inRunningText ? "" : " ";
    const count = this.page.nodes.push(node);
    if (isLink(node)) this.page.links.push(node);
    this.#unstarted.push(node);
    if (!emphasis) this.#separate(gap || this.#gap);
    if (tag === "pre") this.#preformatted++;
    this.#children(element.children, node);
    if (tag === "pre") this.#preformatted--;
    if (!emphasis) this.#separate(gap || this.#gap);
    node.end = this.#length;
    const isEmpty = node.start < 0;
    if (isEmpty) {
      this.#unstarted.pop();
      // An empty link, such as one around a picture, goes with the text that follows.
      node.start = this.#length + (href ? this.#gap.length : 0);
      node.end = node.start;
      this.page.nodes.length = count - 1;
    }
    if (!isEmpty || KEPT_EMPTY.has(tag)) parent.children.push(node);
    return isEmpty && !KEPT_EMPTY.has(tag) ? node.hints : undefined;
  }
}

export function readPage(saved: SavedPage): Page {
  const page = new Flattener(saved.url).read(parseHtml(saved).children);
  page.links.sort(byStart);
  return page;
}

/** Plain text as a page of its own. */
export function pageOfText(text: string): Page {
  const html = `<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`;
  return readPage({ bytes: Buffer.from(html), url: "about:blank" });
}
