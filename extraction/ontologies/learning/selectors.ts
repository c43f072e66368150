import { intersection, sumBy, uniq } from "es-toolkit";
import type { Node, Page } from "../../listings/page/page.ts";
import { ancestorsOf } from "../../listings/sites/steps.ts";
import { evenSample, groupBy } from "../../lists.ts";
import type { Selector } from "../language/selector.ts";
import { attributesOf, namesOf, placeOf, selectorOf, tagOf, tagPathOf } from "./markup.ts";

const DEEPEST = 8;
const MOST_KINDS = 4;
const MOST_TESTS = 6;
/** The others are tried on a sample of this many. */
const MOST_STRANGERS = 300;
const LOOKS = ["width", "align", "valign", "bgcolor", "colspan", "cellpadding", "border", "size", "color"];
/** How likely each kind of test is to hold on the site's other pages too. */
const TRUST = { name: 1, tag: 0.8, holds: 0.6, look: 0.5, place: 0.3 };

/** A selector in the making: the tests of the element, of its parent and so on up, and of any ancestor. */
interface SelectorDraft {
  chain: string[];
  within?: string;
}

const written = ({ chain, within }: SelectorDraft): string =>
  `${within ? `${within} ` : ""}${chain.toReversed().join(" > ")}`;

function shared(nodes: Node[], testsOf: (node: Node) => string[]): string[] {
  return uniq(nodes.map(testsOf).reduce((tests, own) => intersection(tests, own)));
}

const compounds = (node: Node, tests: string[]): string[] => tests.map((test) => tagOf(node) + test);
const looksOf = (node: Node): string[] => attributesOf(node, LOOKS);
const isWholePage = ({ tag }: Node): boolean => tag === "body" || tag === "html" || tag === "root";

function holdings({ children }: Node): string[] {
  return children.flatMap((child) => [
    `:has(> ${tagOf(child)})`,
    ...compounds(child, namesOf(child).slice(0, 1)).map((inner) => `:has(${inner})`),
    ...child.children.map((inner) => `:has(${tagOf(child)} > ${tagOf(inner)})`),
  ]);
}

/** Every way of making a selector stricter that loses none of the wanted elements. */
function refinementsFor(wanted: Node[]): { trust: number; apply: (outline: SelectorDraft) => SelectorDraft }[] {
  const refinements: ReturnType<typeof refinementsFor> = [];
  const tags: string[] = [];
  let level = [...new Set(wanted)];
  for (let depth = 0; depth < DEEPEST && !level.some(({ tag }) => tag === "root" || tag === "html"); depth++) {
    tags.push(shared(level, (node) => [tagOf(node)])[0] ?? "*");
    const reach = [...tags];
    const add = (trust: number, testsOf: (node: Node) => string[]): void => {
      for (const test of shared(level, testsOf)) {
        const apply = ({ chain, within }: SelectorDraft): SelectorDraft => {
          const longer = [...chain, ...reach.slice(chain.length)];
          return { within, chain: longer.with(depth, longer[depth] + test) };
        };
        refinements.push({ trust: trust / (1 + depth / 8), apply });
      }
    };
    add(TRUST.tag, () => [""]);
    if (level.some(isWholePage)) break;
    add(TRUST.name, namesOf);
    add(TRUST.look, looksOf);
    if (depth === 0) add(TRUST.holds, holdings);
    const isCell = tags.at(-1) === "td";
    add(isCell ? TRUST.look : TRUST.place, (node) => [`:nth-child(${placeOf(node)})`]);
    level = [...new Set(level.flatMap(({ parent }) => parent ?? []))];
  }
  const around = (testsOf: (node: Node) => string[]): string[] =>
    shared(wanted, (node) =>
      ancestorsOf(node)
        .slice(1)
        .flatMap((ancestor) => (isWholePage(ancestor) ? [] : compounds(ancestor, testsOf(ancestor)))),
    );
  for (const [trust, tests] of [
    [TRUST.name, around(namesOf)],
    [TRUST.look, around(looksOf)],
  ] as const) {
    for (const within of tests) refinements.push({ trust: 0.85 * trust, apply: (outline) => ({ ...outline, within }) });
  }
  return refinements;
}

type NodeTest = (node: Node) => boolean;

/** One selector for some elements, and how many others it matches that would do harm. */
function single(page: Page, wanted: Node[], isWanted: NodeTest, isHarmless: NodeTest): { text: string; harm: number } {
  const tag = shared(wanted, (node) => [tagOf(node)])[0] ?? "*";
  const [name] = wanted.some(isWholePage) ? [] : shared(wanted, namesOf);
  const [parent] =
    name || wanted.some(isWholePage) ? [] : shared(wanted, (node) => (node.parent ? [tagOf(node.parent)] : []));
  let outline: SelectorDraft = { chain: [tag + (name ?? ""), ...(parent ? [parent] : [])] };
  const refinements = refinementsFor(wanted);
  const matching = (nodes: Node[], tried: SelectorDraft): Node[] => {
    const selector = selectorOf(written(tried));
    return nodes.filter((node) => selector.test(node));
  };
  let strangers = matching(page.nodes, outline).filter((node) => !isWanted(node));
  const harmless = new Set(strangers.filter(isHarmless));
  for (let round = 0; round < MOST_TESTS && strangers.length > 0; round++) {
    const harmful = strangers.filter((node) => !harmless.has(node));
    const left = harmful.length > 0 ? harmful : strangers;
    const sample = evenSample(left, MOST_STRANGERS);
    const [best] = refinements
      .filter(({ trust }) => harmful.length > 0 || trust > TRUST.tag)
      .map(({ trust, apply }) => {
        const tried = apply(outline);
        return { tried, gain: trust * (sample.length - matching(sample, tried).length) };
      })
      .filter(
        ({ gain, tried }) => gain > 0 && matching(wanted.slice(0, 20), tried).length === Math.min(20, wanted.length),
      )
      .sort((a, b) => b.gain - a.gain);
    if (!best) break;
    outline = best.tried;
    strangers = matching(strangers, outline);
  }
  return { text: written(outline), harm: strangers.filter((node) => !harmless.has(node)).length };
}

/** A short selector for all the wanted elements, and for as few others of the page as can be. */
export function selectorFor(page: Page, wanted: Node[], isHarmless: NodeTest): Selector {
  const all = new Set(wanted);
  const forSome = (nodes: Node[]): ReturnType<typeof single> =>
    single(page, nodes, (node) => all.has(node), isHarmless);
  const whole = forSome(wanted);
  // Records of two kinds, such as the featured and the plain, may have nothing in common that others lack.
  const kinds = whole.harm > 0 ? [...groupBy(wanted, (node) => namesOf(node)[0] ?? tagPathOf(node)).values()] : [];
  const parts = kinds.length > 1 && kinds.length <= MOST_KINDS ? kinds.map(forSome) : [whole];
  const best = sumBy(parts, ({ harm }) => harm) < whole.harm ? parts : [whole];
  return selectorOf([...new Set(best.map(({ text }) => text))].join(", "));
}
