import { sumBy, zip } from "es-toolkit";
import { isNonEmpty, lastOf, type NonEmpty, splitAt } from "../../../common/non-empty.ts";
import { isCell, type Node, type Page, textOf } from "../../listings/page/page.ts";
import type { PagePiece } from "../../listings/sites/boundaries.ts";
import { ancestorsOf, takeStep } from "../../listings/sites/steps.ts";
import { contains, isSameSpan, lengthOf, type Span } from "../../spans.ts";
import { escapePattern } from "../../syntax/pattern.ts";
import { LAST, type SiteStep, type StepRecogniser, type Way } from "../site-model.ts";
import type { TaughtField } from "./examples.ts";
import { addressTraitsOf, attributesOf, holderOf, namesOf, placeOf, selectorOf, tagOf } from "./markup.ts";
import type { Occurrence } from "./occurrences.ts";
import { patternOf, shapeOf, valuePatterns, wordsPattern } from "./text-patterns.ts";

/** A way, with how likely it is to fail on a page that it was not learned from. */
export interface RatedWay {
  way: Way;
  risk: number;
}

/** Names and labels outlast changes of a record's shape, where places do not. */
const RISK = {
  name: 0.01,
  label: 0.02,
  recogniser: 0.02,
  column: 0.03,
  tag: 0.04,
  mark: 0.06,
  pattern: 0.07,
  first: 0.06,
  unbounded: 0.05,
  guess: 0.1,
  place: 0.14,
};
/** How many of the ways so far are taken on to the next kind of step. */
const BEAM = 50;
const DEEPEST = 5;
const YEAR_ALONE = /^\W+\d{4}\W*$/;
const SEPARATORS = [", ", "; ", " [-–—|·•/] ", "\\n"];
const RECOGNISERS: Record<TaughtField["type"], StepRecogniser[]> = {
  text: ["citation-title", "citation-venue", "email"],
  name: ["authors", "citation-authors"],
  money: ["money"],
  date: ["date"],
  phone: ["phone"],
  number: [],
  link: [],
};

/** Whether some words are part of the records' form, as a label or a unit is, and not of one record's values. */
export type IsForm = (words: string) => boolean;

const proposal = (risk: number, ...way: Way): RatedWay => ({ way, risk });
const cutting = (kind: "after" | "before" | "extract" | "split", source: string): SiteStep => ({
  kind,
  pattern: patternOf(source),
});

function compoundsOf(node: Node): { text: string; risk: number }[] {
  const tag = tagOf(node);
  return [
    ...namesOf(node)
      .slice(0, 3)
      .map((name) => ({ text: tag + name, risk: RISK.name })),
    { text: tag, risk: RISK.tag },
    ...attributesOf(node, ["color", "size"]).map((look) => ({ text: tag + look, risk: RISK.mark })),
    { text: `${tag}:nth-child(${placeOf(node)})`, risk: isCell(node) ? RISK.column : RISK.place },
  ];
}

/** Selectors for the elements around a value, alone and with one further out. */
function byElement(holder: Node, isInRecord: (node: Node) => boolean, kind: "element" | "above"): RatedWay[] {
  const chain = [holder, ...ancestorsOf(holder)].filter(isInRecord).slice(0, DEEPEST + 2);
  const select = (text: string, risk: number): RatedWay => proposal(risk, { kind, selector: selectorOf(text) });
  return chain.slice(0, DEEPEST).flatMap((node, depth) =>
    // One heading's place says nothing of the next one's.
    compoundsOf(node)
      .filter(({ risk }) => kind === "element" || risk < RISK.place)
      .flatMap((own) => [
        select(own.text, own.risk),
        ...chain.slice(depth + 1).flatMap((outer, above) =>
          own.risk > RISK.tag
            ? []
            : compoundsOf(outer)
                .filter(({ risk }) => risk < RISK.tag || (above === 0 && (kind === "element" || risk < RISK.place)))
                .map(({ text, risk }) => {
                  // A bare tag is the safer for saying where it stands.
                  const sum = own.risk === RISK.tag ? Math.max(risk, RISK.label) - 0.001 : own.risk + risk;
                  return select(`${text} ${above === 0 ? "> " : ""}${own.text}`, sum);
                }),
        ),
      ]),
  );
}

function byPlace(kind: "line" | "phrase" | "take", extra = 0): RatedWay[] {
  const places = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, LAST, -2, -3, -4];
  return places.map((at) => proposal(extra + (at === 1 ? RISK.first : RISK.place + Math.abs(at) / 200), { kind, at }));
}

/** A record of several authors has "Authors:" where the examples have "Author:". */
const eitherNumber = (label: string): string => label.replace(/(?<=\p{L}{3}[a-rt-z])s?:$/u, "s?:");

/** What stands before a value: a label, a mark, or so many words. */
function byLead(lead: string, isForm: IsForm): RatedWay[] {
  const line = lastOf(splitAt(lead.trimEnd(), /[\n\t]/));
  if (!line) return [];
  const words = line.split(" ");
  const tails = [1, 2, 3].map((count) =>
    words
      .slice(-count)
      .join(" ")
      .replace(/^\W+(?=\w)/, ""),
  );
  const mark = /[^\p{L}\p{N} ]{1,3}$/u.exec(line)?.[0];
  const isOpening = lead.trimEnd() === line;
  return [
    ...[...new Set(tails)].filter(isForm).map((tail) => {
      const isLabel = /^\p{Lu}[^\d]*:/u.test(tail);
      const risk = isLabel ? RISK.label - tail.length / 1e4 : /\p{L}{2}/u.test(tail) ? RISK.tag : RISK.mark;
      return proposal(risk + (isLabel ? 0 : tail.length / 1e4), cutting("after", eitherNumber(wordsPattern(tail))));
    }),
    ...(mark ? [proposal(RISK.guess, cutting("after", shapeOf(mark) + (lead.endsWith(" ") ? " " : "")))] : []),
    ...(isOpening && words.length < 4
      ? [proposal(RISK.place, cutting("after", `^${words.map(() => "\\S+").join(" ")}`))]
      : []),
  ];
}

/** What stands after it. */
function byTrail(trail: string, isForm: IsForm): RatedWay[] {
  if (!trail) return [];
  const mark = /^ ?[^\p{L}\p{N}\s]{1,3} ?|^\s/u.exec(trail)?.[0];
  const quote = /^[.,]?(["”])/.exec(trail)?.[1];
  const word = /^[^\p{L}\p{N}]*[\p{L}\p{N}]+:?/u.exec(trail)?.[0];
  const sources = [
    quote ? `[.,]?${shapeOf(quote)}` : mark && shapeOf(mark),
    word && isForm(word) && wordsPattern(word),
    /^\W+$/.test(trail) && `${shapeOf(trail)}$`,
  ];
  return sources.flatMap((source) =>
    source
      ? proposal(source === " " ? RISK.place : RISK.mark - (source.length > 4 ? 0.01 : 0), cutting("before", source))
      : [],
  );
}

function byShape(page: Page, target: Span, isForm: IsForm): RatedWay[] {
  const lead = /[^\p{L}\p{N}\s] ?$/u.exec(page.text.slice(Math.max(0, target.start - 2), target.start))?.[0];
  const trail = /^(?: ?[^\p{L}\p{N}\s]| ?\p{L}+)/u.exec(page.text.slice(target.end, target.end + 20))?.[0];
  const behind = lead ? `(?<=${shapeOf(lead)})` : "";
  const ahead = trail && isForm(trail) ? `(?=${shapeOf(trail)})` : "";
  return valuePatterns(textOf(page, target)).flatMap((shape) =>
    [...new Set([behind + shape + ahead, shape + ahead, behind + shape, shape])].map((source, at) =>
      proposal(RISK.pattern - 0.03 + at / 100, cutting("extract", source)),
    ),
  );
}

function byAddress(href: string): RatedWay[] {
  const [folder, ending] = addressTraitsOf(href).map((trait) => trait.slice(3).replace(/\?.*/, ""));
  const patterns = [ending && `${escapePattern(ending)}\\b`, folder && `${shapeOf(folder)}/`];
  return [
    proposal(0, { kind: "link" }),
    ...patterns.flatMap((source) => (source ? proposal(RISK.label, { kind: "link", pattern: patternOf(source) }) : [])),
  ];
}

/** A way that is not yet at its end, with what it has led to. */
interface Lead extends RatedWay {
  pieces: NonEmpty<PagePiece>;
}

const takingOne = ({ pieces }: Lead): RatedWay[] => (pieces.length > 1 ? byPlace("take").slice(1) : []);

/** Ways that lead from a record to the places where an example's values stand. They are yet to be tried. */
export function proposeWays(
  page: Page,
  record: PagePiece,
  targets: NonEmpty<Occurrence>,
  field: TaughtField,
  isForm: IsForm,
): RatedWay[] {
  const [first] = targets;
  const { attribute } = first;
  const isInside = first.end > record.start || first.node?.href !== undefined;
  const holds = (piece: PagePiece, target: Occurrence = first): boolean =>
    contains(piece, target) || (target.node?.href !== undefined && piece.node !== undefined);
  const holderIn = ({ pieces }: Lead): PagePiece => pieces.find((piece) => contains(piece, first)) ?? pieces[0];
  const size = ({ pieces }: Lead): number => sumBy(pieces, (piece) => lengthOf(piece) + 1);

  /** Takes each step that keeps the values in sight. With `optional`, also none. */
  function extend(leads: Lead[], stepsFor: (lead: Lead) => RatedWay[], optional = true): Lead[] {
    const longer = leads.flatMap((lead) =>
      stepsFor(lead).flatMap(({ way, risk }) => {
        const pieces = way.reduce<PagePiece[]>((left, step) => takeStep(page, left, step), lead.pieces);
        if (!isNonEmpty(pieces)) return [];
        const next = { way: [...lead.way, ...way], risk: lead.risk + risk, pieces };
        const isUseful =
          size(next) < size(lead) || !way.every(({ kind }) => ["line", "phrase", "take", "before"].includes(kind));
        return isUseful && targets.every((target) => pieces.some((piece) => holds(piece, target))) ? next : [];
      }),
    );
    return pruned([...(optional ? leads : []), ...longer], first);
  }

  const start: Lead = { way: [], risk: 0, pieces: [record] };
  const holder = holderOf(page, first);
  const isNear = (node: Node): boolean =>
    isInside
      ? (contains(record, node) && (lengthOf(node) < lengthOf(record) || node.href !== undefined)) ||
        lengthOf(node) === 0
      : node.end <= record.start;
  let leads = extend([start], () => byElement(holder, isNear, isInside ? "element" : "above"), false);
  leads = extend(leads, takingOne);
  if (isInside) leads.push(start);
  const isExact = ({ pieces }: Lead): boolean =>
    pieces.length === targets.length && zip(pieces, targets).every(([piece, target]) => isSameSpan(piece, target));
  if (field.type === "link") {
    leads = extend(leads, () => (first.node?.href ? byAddress(first.node.href) : []), false);
    leads = extend(leads, takingOne);
  } else if (attribute) {
    leads = extend(leads, () => [proposal(RISK.mark, { kind: "attribute", name: attribute })], false);
  } else {
    const last = lastOf(targets);
    // Reading a citation is slow, and needless where an element holds just the value.
    // Nor is a title with only its year a citation: one that looks like a name would be taken for its authors.
    const isTitleAlone = ({ way, pieces }: Lead): boolean =>
      field.type === "text" &&
      way.length > 0 &&
      pieces.length === 1 &&
      YEAR_ALONE.test(page.text.slice(first.end, pieces[0].end)) &&
      pieces[0].start === first.start;
    const hasElement = leads.some((lead) => (isExact(lead) || isTitleAlone(lead)) && lead.risk < RISK.mark);
    leads = extend(leads, (lead) => (isExact(lead) ? [] : [...byPlace("line"), ...byPlace("phrase", 0.02)]));
    leads = extend(leads, (lead) => byLead(page.text.slice(holderIn(lead).start, first.start).slice(-200), isForm));
    leads = extend(leads, (lead) => [
      ...byTrail(page.text.slice(last.end, Math.max(last.end, holderIn(lead).end)).slice(0, 40), isForm),
      ...(lead.way.at(-1)?.kind === "after" ? byPlace("phrase").slice(0, 1) : []),
    ]);
    const recognisers = RECOGNISERS[field.type]
      .filter((name) => !hasElement || !name.startsWith("citation"))
      .map((name) =>
        proposal(name.startsWith("citation") ? RISK.column : RISK.recogniser, { kind: "recogniser", name }),
      );
    const splits = (field.type === "text" ? SEPARATORS : []).map((source) =>
      proposal(RISK.mark, cutting("split", source)),
    );
    // Another record may name more people than this one does.
    leads =
      field.type === "name" && field.repeats
        ? extend(leads, () => recognisers, false)
        : extend(leads, (lead) =>
            field.type === "text" && !field.repeats && lengthOf(holderIn(lead)) <= lengthOf(first) + 3
              ? []
              : [...recognisers, ...byShape(page, first, isForm), ...splits],
          );
    leads = extend(leads, (lead) => (!field.repeats && lead.way.at(-1)?.kind !== "element" ? takingOne(lead) : []));
  }
  return leads.map(({ way, risk, pieces }) => {
    const isBounded = way.some(({ kind }) => ["element", "above", "after", "line", "phrase"].includes(kind));
    const holding = pieces.find((one) => holds(one));
    const isLoose = field.type === "number" && holding && /\p{L}/u.test(textOf(page, holding));
    return { way, risk: risk + (isBounded ? 0 : RISK.unbounded) + (isLoose ? RISK.guess : 0) };
  });
}

/** The safest few of those that lead to the same place, since they differ only on other records. */
function pruned(leads: Lead[], target: Span): Lead[] {
  const counts = new Map<string, number>();
  const ranked = leads
    .toSorted((a, b) => a.risk - b.risk)
    .map((lead) => {
      const key = `${lead.pieces.map(({ start, end }) => `${start}-${end}`).join()} ${lead.way.map(({ kind }) => kind).join()}`;
      const rank = (counts.get(key) ?? 0) + 1;
      counts.set(key, rank);
      const [{ start, end }] = lead.pieces;
      const looseEnds = Number(start !== target.start) + Number(end !== target.end);
      return { lead, rank, cost: lead.risk + rank / 40 + looseEnds * RISK.guess };
    });
  return ranked
    .filter(({ rank }) => rank <= 4)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, BEAM)
    .map(({ lead }) => lead);
}
