import { isTag } from "domhandler";
import { lastOf, splitAt } from "../../../common/non-empty.ts";
import { isCell, type Node, type Page, textOf } from "../../listings/page/page.ts";
import { nodeAround } from "../../listings/page/places.ts";
import type { PagePiece } from "../../listings/sites/boundaries.ts";
import { ancestorsOf } from "../../listings/sites/steps.ts";
import { groupBy } from "../../lists.ts";
import { memoised, remembered } from "../../remembered.ts";
import { wordSet } from "../../values/text.ts";
import { Selector } from "../language/selector.ts";

/** Old pages leave these open, so that the same thing lies at different depths. */
const STYLING = wordSet("font b i u em strong center small big nobr tt");
/** Class names that tell one record from the next, or its state, and not what it is. */
const PASSING = /\d{2}|odd|even|(?:^|[-_])(?:alt|first|last|active|selected|current)(?:$|[-_])/i;
const NAME = /^[a-z_][\w-]*$/i;
const NAMING_ATTRIBUTES = ["itemprop", "property", "data-testid", "data-test", "data-label", "data-field", "rel"];

export const isStyling = ({ tag }: Node): boolean => STYLING.has(tag);
export const selectorOf = memoised((source) => new Selector(source));
export const tagOf = ({ tag }: Node): string => (NAME.test(tag) && tag !== "root" ? tag : "*");

export const classesOf = remembered(({ className }: Node): string[] =>
  className
    .split(/\s+/)
    .filter((name) => NAME.test(name) && !PASSING.test(name))
    .map((name) => `.${name}`),
);

export function attributesOf({ element }: Node, names: string[]): string[] {
  return names.flatMap((name) => {
    const value = element?.attribs[name];
    return value && /^[\w #%+:.-]{1,30}$/.test(value) ? `[${name}='${value}']` : [];
  });
}

/** The parts of a selector that say what an element is. */
export function namesOf(node: Node): string[] {
  const id = node.element?.attribs.id ?? "";
  const ids = NAME.test(id) && !/\d/.test(id) ? [`#${id}`] : [];
  return [...attributesOf(node, NAMING_ATTRIBUTES), ...classesOf(node), ...ids];
}

/** Its place among its parent's elements, from 1. */
export const placeOf = remembered(
  (node: Node): number => (node.element?.parent?.children.filter(isTag).indexOf(node.element) ?? 0) + 1,
);

/** The tags from the root down to an element. */
export const tagPathOf: (node: Node) => string = remembered((node: Node): string => {
  const above = ancestorsOf(node).find((ancestor) => !isStyling(ancestor));
  return `${above ? tagPathOf(above) : ""}/${node.tag}`;
});

export const cellsAround = (node: Node): Node[] => [node, ...ancestorsOf(node)].filter(isCell);

export const holderOf = (page: Page, piece: PagePiece): Node => piece.node ?? nodeAround(page, piece);

/** What the addresses of one kind of page share: the first folder, the ending, and the names of the parameters. */
export const addressTraitsOf = memoised((href): string[] => {
  const [path = "", query = ""] = href.replace(/#.*/, "").split("?");
  const steps = splitAt(path.replace(/^(?:\w+:)?\/\/[^/]*/, ""), "/");
  const folder = steps.slice(0, -1).find(Boolean) ?? "";
  const parameters = query.replace(/=[^&]*/g, "");
  return [`in ${folder.replace(/\d+/g, "0")}`, `as ${/\.\w{2,4}$/.exec(lastOf(steps))?.[0] ?? ""}?${parameters}`];
});

export const withoutFigures = (text: string): string => text.replace(/\d+(?:[.,]\d+)*/g, "0");

const phrasesByWording = remembered((page: Page) =>
  groupBy(page.phrases, (phrase) => withoutFigures(textOf(page, phrase))),
);

/** How many of a page's phrases have these words, whatever their figures. */
export const timesPrinted = (page: Page, text: string): number =>
  phrasesByWording(page).get(withoutFigures(text))?.length ?? 0;
