import { maxBy, sumBy } from "es-toolkit";
import { compileOntology } from "../ontologies/language/compile.ts";
import type { OntologySource } from "../ontologies/model.ts";
import type { Site } from "../ontologies/site-model.ts";
import { withPatternLimit } from "../syntax/pattern-limit.ts";
import { Evidence } from "./fields/evidence.ts";
import { chanceBy, chooseAmong, listingModels } from "./fit/models.ts";
import { familiarity, fitFindings, isForItsSitesAlone, shareWithRequired } from "./fit/page-fit.ts";
import type { ListingRequest } from "./model.ts";
import type { Page } from "./page/page.ts";
import type { Linked } from "./repairs/off-page.ts";
import { rearrange, type Rearranged } from "./repairs/rearrange.ts";
import { FAMILIAR, familiarityOf, readSite, type SiteReading } from "./sites/read-site.ts";

const NEARLY_ALL = 0.8;
const NO_PAGES: Linked = new Map();
/** So many chunks show whether an ontology fits. Only the one that is chosen reads the rest. */
const MOST_TRIED = 300;

/** Reads a page by the rules for its site, if the ontology has them, and otherwise in whichever way fits best. */
export function readPageWith(
  page: Page,
  source: OntologySource,
  { chosen = true, linked = NO_PAGES, most = Infinity } = {},
): Rearranged | undefined {
  const ontology = compileOntology(source);
  const read = (taught?: SiteReading): Rearranged =>
    rearrange(new Evidence(page, ontology, taught), source.decisions ?? [], linked, most);
  const readBy = (sites: Site[]): Rearranged[] =>
    sites.map((site) => read(readSite(page, ontology, site))).filter(({ records }) => records.length > 0);
  const familiar = ontology.sites.filter((site) => familiarityOf(page, site) >= FAMILIAR);
  const own = maxBy(readBy(familiar), ({ records }) => sumBy(records, ({ values }) => values.length));
  if (own) return own;
  // A library may have many ontologies of one site each, and no page need be read with them all.
  if (!chosen && isForItsSitesAlone(ontology)) return undefined;
  const others = ontology.sites.filter((site) => !familiar.includes(site));
  const unfamiliar = readBy(others);
  // A site's other pages may have other words around their list, and still the same markup.
  const whole = unfamiliar.filter((reading) => reading.records.length > 2 && shareWithRequired(reading) >= NEARLY_ALL);
  return maxBy(whole.length > 0 && isForItsSitesAlone(ontology) ? whole : [...unfamiliar, read()], (reading) =>
    chanceBy(listingModels().page, fitFindings(reading, true)),
  );
}

/** The page as the ontology that fits best reads it, with the chance that it does fit. */
export function bestReading(
  page: Page,
  { ontologies, chosen = false }: Pick<ListingRequest, "ontologies" | "chosen">,
  linked: Linked,
  limitMs: number,
): { reading: Rearranged; fit: number } | undefined {
  const models = listingModels();
  const most = ontologies.length > 1 ? MOST_TRIED : Infinity;
  const tried = ontologies.flatMap((source) =>
    withPatternLimit(() => {
      const reading = readPageWith(page, source, { chosen, linked, most });
      if (!reading) return [];
      const findings = fitFindings(reading, chosen);
      return { source, reading, findings, fit: chanceBy(models.page, findings), isOwnSite: familiarity(reading) === 1 };
    }, limitMs),
  );
  const best = chooseAmong(tried, models.choice) ?? (chosen ? maxBy(tried, ({ fit }) => fit) : undefined);
  if (!best || best.reading.shareRead === 1) return best;
  const { source, reading, fit } = best;
  return {
    fit,
    reading: withPatternLimit(() => rearrange(reading.gauge.evidence, source.decisions ?? [], linked), limitMs),
  };
}
