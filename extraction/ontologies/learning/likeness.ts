import { mapNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { isCell, type Node, type Page, textOf } from "../../listings/page/page.ts";
import { lineStart, pieceOf } from "../../listings/sites/boundaries.ts";
import { ancestorsOf, nodesIn } from "../../listings/sites/steps.ts";
import { shareOf } from "../../lists.ts";
import { remembered } from "../../remembered.ts";
import { contains, lengthOf, within } from "../../spans.ts";
import { addressTraitsOf, cellsAround, classesOf, placeOf, tagPathOf, timesPrinted, withoutFigures } from "./markup.ts";

/** The share of the examples' common traits that a record has: in their own list, in one like it, and elsewhere. */
const LEAST_SHARE = { sameList: 0.5, samePath: 0.75, sameClass: 0.85 };
/** How many times shorter or longer than the examples a record of another list may be. */
const SIZE_RATIO = 4;
const RECURRING = 3;

interface Traits {
  markup: Set<string>;
  content: Set<string>;
}

const traitsIn = remembered((page: Page) =>
  remembered((node: Node): Traits => {
    const traits: Traits = { markup: new Set(), content: new Set() };
    for (const inner of nodesIn(page, pieceOf(node))) {
      if (inner !== node && inner.parent && !contains(node, inner.parent) && lengthOf(inner) > 0) continue;
      if (inner !== node) traits.markup.add(`${inner.parent?.tag}>${inner.tag}`);
      for (const name of classesOf(inner)) traits[inner === node ? "content" : "markup"].add(name);
      for (const trait of inner.href ? addressTraitsOf(inner.href) : []) traits.content.add(trait);
    }
    for (const phrase of within(page.phrases, node)) {
      const text = textOf(page, phrase);
      if (timesPrinted(page, text) >= RECURRING) traits.content.add(withoutFigures(text));
    }
    if (node.tag === "tr") traits.markup.add(`${node.children.length} cells`);
    return traits;
  }),
);

/** What stands before an element on its line, as far as that is the same from record to record. */
function openingOf({ text }: Page, node: Node): string {
  const lead = text.slice(lineStart(text, node.start), node.start);
  return /\p{L}{2}/u.test(lead) ? "words" : "nothing";
}

const common = (sets: NonEmpty<Set<string>>): string[] =>
  [...sets[0]].filter((trait) => sets.every((set) => set.has(trait)));

/** The elements of a page that are of a kind with some examples, in the order of the markup. */
export function elementsLike(page: Page, examples: NonEmpty<Node>): Node[] {
  const traitsOf = traitsIn(page);
  const [first] = examples;
  const markup = common(mapNonEmpty(examples, (node) => traitsOf(node).markup));
  const content = common(mapNonEmpty(examples, (node) => traitsOf(node).content));
  const paths = new Set(examples.map(tagPathOf));
  const classes = common(mapNonEmpty(examples, (node) => new Set(classesOf(node))));
  const openings = new Set(examples.map((node) => openingOf(page, node)));
  const parents = new Set(examples.map(({ parent }) => parent));
  const list = ancestorsOf(first).find((ancestor) => examples.every((node) => contains(ancestor, node))) ?? first;
  const shortest = Math.min(...examples.map(lengthOf));
  const longest = Math.max(...examples.map(lengthOf));
  // Examples from different rows, and all from one column, speak of that column.
  const cells = examples.flatMap((node) => cellsAround(node).slice(0, 1));
  const isColumn =
    cells.length === examples.length && new Set(cells).size > 1 && new Set(cells.map(placeOf)).size === 1;
  const inheritedClasses = (node: Node): string =>
    ancestorsOf(node)
      .slice(0, 3)
      .map((ancestor) => classesOf(ancestor)[0])
      .join();
  const inherited = new Set(examples.map(inheritedClasses));

  const hasTheirClass = (node: Node): boolean =>
    classes.length > 0 && classes.every((name) => classesOf(node).includes(name));
  const alike = page.nodes.filter((node) => {
    if (examples.includes(node)) return true;
    if (node.tag !== first.tag || examples.some((example) => contains(node, example) && node.start < example.start))
      return false;
    const isOnPath = paths.has(tagPathOf(node));
    const hasClass = hasTheirClass(node);
    if (!isOnPath && !hasClass && !contains(list, node)) return false;
    if (!node.block && !isCell(node) && !hasClass && !openings.has(openingOf(page, node))) return false;
    const cell = isColumn ? cellsAround(node)[0] : undefined;
    if (cell && cells.some((other) => placeOf(other) !== placeOf(cell))) return false;
    const traits = traitsOf(node);
    const has = (trait: string): boolean => traits.markup.has(trait) || traits.content.has(trait);
    const share = (wanted: string[]): number => (wanted.length > 0 ? shareOf(wanted, has) : 1);
    const all = share([...markup, ...content]);
    // The parts of a record lie in its list too, and may be of its tag.
    const isKin =
      classes.length === 0 || classesOf(node).some((name) => classes.includes(name)) || all >= LEAST_SHARE.samePath;
    if (!isKin && !isCell(node) && !["li", "tr"].includes(node.tag)) return false;
    if (parents.has(node.parent) || (isOnPath && contains(list, node))) {
      const isBlock = node.block || isCell(node) || hasClass;
      return Math.max(all, isBlock && markup.length > 0 ? share(markup) : 0) >= LEAST_SHARE.sameList;
    }
    if (lengthOf(node) * SIZE_RATIO < shortest || lengthOf(node) > SIZE_RATIO * longest) return false;
    const isRich = markup.length + content.length >= 4;
    if (isOnPath) return all >= LEAST_SHARE.samePath && (isRich || inherited.has(inheritedClasses(node)));
    return all >= LEAST_SHARE.sameClass && isRich;
  });
  // A record's wrapper, and its own body, have all its traits too.
  const sure = new Set(alike.filter((node) => paths.has(tagPathOf(node)) || hasTheirClass(node)));
  const wrappers = new Set([...sure].flatMap(ancestorsOf));
  return alike.filter(
    (node) => sure.has(node) || !(wrappers.has(node) || ancestorsOf(node).some((one) => sure.has(one))),
  );
}
