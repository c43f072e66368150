import { splitAt } from "../../../common/non-empty.ts";
import { lengthOf, type Span, within } from "../../spans.ts";
import { type RecordDraft, measureOf, type DraftPart, repaired, type Gauge } from "../draft.ts";
import { Evidence } from "../fields/evidence.ts";
import { type Page, resolveLink, textOf } from "../page/page.ts";

/** Pages by address. Null for one that could not be had, which costs only its own text. */
export type Linked = ReadonlyMap<string, Page | null>;

/** A record this like the ontology's has nothing to gain from its links. */
const COMPLETE = 0.9;
const LINKS_DEEP = 2;
const NOT_A_PAGE = /\.(?:pdf|ps|gz|zip|bib|jpe?g|png|gif|docx?|pptx?|mp[34])$/i;
const READ_ON = /\b(?:more|details?|full|continued?|read|view)\b/i;

/** The link that leads to a record's own page: the one on the most text, or one that says so. */
export function detailLink(page: Page, span: Span): string | undefined {
  let best: { url: string; merit: number } | undefined;
  for (const link of within(page.links, span)) {
    const merit =
      Math.min(lengthOf(link), 40) +
      (READ_ON.test(textOf(page, link)) && lengthOf(link) < 30 ? 25 : 0) -
      (link.start - span.start) / 20;
    const url = merit > (best?.merit ?? -Infinity) && resolveLink(link.href, page.base);
    if (url && url !== page.url && url !== page.base && !NOT_A_PAGE.test(splitAt(url, "?")[0])) best = { url, merit };
  }
  return best?.url;
}

/** Adds the text of a record's own page, and of the page that continues that one. Notes in `wanted` what it lacks. */
export function pullInOffPage(draft: RecordDraft, linked: Linked, wanted: Set<string>, gauge: Gauge): RecordDraft {
  if (measureOf(draft, gauge) >= COMPLETE) return draft;
  let result = draft;
  let url = detailLink(gauge.evidence.page, draft.span);
  for (let depth = 0; url && depth < LINKS_DEEP && measureOf(result, gauge) < COMPLETE; depth++) {
    if (!linked.has(url)) wanted.add(url);
    const page = linked.get(url);
    if (!page) break;
    const part = mainPart(new Evidence(page, gauge.evidence.ontology), gauge);
    const longer = part && { ...result, offPage: [...result.offPage, part] };
    if (longer && measureOf(longer, gauge) > measureOf(result, gauge) && agrees(draft, part, gauge)) {
      result = repaired(result, longer, "pulled in", `Text from ${url}.`, gauge);
    }
    const onward = page.links.find((link) => lengthOf(link) < 30 && READ_ON.test(textOf(page, link)));
    url = resolveLink(onward?.href, page.base);
  }
  return result;
}

/** The element that is most like one record, which leaves out a page's menus and its "similar offers". */
function mainPart(evidence: Evidence, { measure }: Gauge): DraftPart | undefined {
  let best: Span | undefined;
  let highest = 0;
  for (const node of evidence.page.nodes.filter((one) => evidence.count(one) > 0)) {
    const vector = evidence.vector(node);
    const worth = measure.completeness(vector) / measure.clutter(vector);
    if (worth > highest || (worth === highest && node.start === best?.start)) {
      best = node;
      highest = worth;
    }
  }
  return best && { start: best.start, end: best.end, evidence };
}

/** A page about something else states other values for the fields that the record has. */
function agrees({ span }: RecordDraft, part: DraftPart, { evidence, measure }: Gauge): boolean {
  const theirs = within(part.evidence.matches, part);
  const compared = within(evidence.matches, span).filter(
    ({ field, wide }) => !wide && measure.isTelling(field) && theirs.some((match) => match.field === field),
  );
  const same = compared.filter(({ field, value }) =>
    theirs.some((match) => match.field === field && match.value === value),
  );
  return same.length >= compared.length / 2;
}
