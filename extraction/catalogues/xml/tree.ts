import { isNonEmpty } from "../../../common/non-empty.ts";
import type { EntryBuilder } from "../entry.ts";

/** An element of one entry. It notes whether it has been read, so that the rest can be left over. */
export class XmlNode {
  /** Without its prefix. Exports get their namespaces wrong too often for those to decide anything. */
  readonly name: string;
  readonly content: (XmlNode | string)[] = [];
  private readonly attributes: Record<string, string>;
  private isTaken = false;

  constructor(name: string, attributes: Record<string, string>) {
    this.name = name;
    this.attributes = attributes;
  }

  /** By its name without any prefix. An empty one is missing. */
  attribute(name: string): string | undefined {
    const { attributes } = this;
    const key = name in attributes ? name : Object.keys(attributes).find((one) => one.endsWith(`:${name}`));
    return (key && attributes[key]?.trim()) || undefined;
  }

  get children(): XmlNode[] {
    return this.content.filter((part) => typeof part !== "string");
  }

  /** The elements at the end of a path of names. */
  all(name: string, ...deeper: string[]): XmlNode[] {
    const found = this.content.filter((part): part is XmlNode => typeof part !== "string" && part.name === name);
    return isNonEmpty(deeper) ? found.flatMap((child) => child.all(...deeper)) : found;
  }

  /** With that of any markup in it. */
  get text(): string {
    return this.content.map((part) => (typeof part === "string" ? part : part.text)).join("");
  }

  /** The text of the first element at a path, or its own, which then is not left over. */
  take(...path: string[]): string | undefined {
    if (isNonEmpty(path)) return this.all(...path)[0]?.take();
    this.isTaken = true;
    return this.text.trim() || undefined;
  }

  takeAll(name: string, ...deeper: string[]): string[] {
    return this.all(name, ...deeper).flatMap((node) => node.take() ?? []);
  }

  /** Leaves over each text below it that nothing took, under its path: "originInfo/place/placeTerm". */
  leaveRest(entry: EntryBuilder, nameOf: (node: XmlNode) => string, path: string[] = []): void {
    if (this.isTaken) return;
    const hasText = this.content.some((part) => typeof part === "string" && part.trim() !== "");
    if (hasText && path.length > 0) return entry.leave(path.filter(Boolean).join("/"), this.text);
    for (const child of this.children) child.leaveRest(entry, nameOf, [...path, nameOf(child)]);
  }
}

export const localName = (qualified: string): string => qualified.slice(qualified.indexOf(":") + 1);

/** Markup below this depth is only its text, so that no walk of a tree can overflow the stack. */
const DEEPEST = 40;

/** Makes a tree from a parser's events. */
export class TreeBuilder {
  readonly root: XmlNode;
  private readonly open: XmlNode[];

  constructor(name: string, attributes: Record<string, string>) {
    this.root = new XmlNode(name, attributes);
    this.open = [this.root];
  }

  get current(): XmlNode {
    return this.open.at(-1) ?? this.root;
  }

  begin(name: string, attributes: Record<string, string>): void {
    const node = this.open.length < DEEPEST ? new XmlNode(name, attributes) : this.current;
    if (node !== this.current) this.current.content.push(node);
    this.open.push(node);
  }

  write(text: string): void {
    this.current.content.push(text);
  }

  /** Gives whether that was the root's end. */
  end(): boolean {
    this.open.pop();
    return this.open.length === 0;
  }
}
