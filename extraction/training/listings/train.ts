import { chanceBy, chooseAmong, type ListingModels } from "../../listings/fit/models.ts";
import { fitFindings } from "../../listings/fit/page-fit.ts";
import { recordFindings } from "../../listings/fit/record-fit.ts";
import type { Rearranged } from "../../listings/repairs/rearrange.ts";
import { evenSample, groupBy } from "../../lists.ts";
import type { Evidence, Model } from "../../metadata/models.ts";
import { inColumns, yesOrNo } from "../question.ts";
import { regress } from "../regress.ts";
import type { LabelledPage } from "./labelled-page.ts";
import { isRight, type OntologyTrial } from "./trials.ts";

interface TrainingCase {
  trial: OntologyTrial;
  findings: Evidence;
  right: boolean;
  weight: number;
}

/** What each page and record came to, by models that never saw its site. */
export interface Outcomes {
  pages: {
    labelled: LabelledPage;
    isLearned: boolean;
    chosen: string | undefined;
    wanted: string | undefined;
    chance: number;
  }[];
  records: { labelled: LabelledPage; fits: boolean; right: boolean; chance: number }[];
}

/** The pages are few and the clues lie between 0 and 1, so a page outweighs the pull towards 0 several times. */
const PAGE_WEIGHT = 12;
const MOST_RECORDS = 12;
/** A person seldom chooses an ontology that does not fit. */
const FORCED_WEIGHT = 0.1;
const RECORD_FOLDS = 10;

function fitted(cases: TrainingCase[]): Model {
  const { features, questions } = inColumns(
    cases.map(({ findings, right, weight }) => yesOrNo(findings, right, weight)),
  );
  // Clues that nearly always hold would take long to part from the base, one weight at a time.
  const means = features.map((_, at) => questions.reduce((sum, { rows }) => sum + rows[0]![at]!, 0) / questions.length);
  const centred = questions.map((question) => ({
    ...question,
    rows: [means.map((mean, at) => question.rows[0]![at]! - mean)],
  }));
  const { base, weights = [] } = regress(features, centred);
  return {
    features,
    weights,
    base: Number(weights.reduce((sum, weight, at) => sum - weight * means[at]!, base).toFixed(3)),
  };
}

/** Each case's chance by a model fitted without its fold. */
function crossChances(
  cases: TrainingCase[],
  foldOf: (one: TrainingCase) => string | number,
): Map<TrainingCase, number> {
  const folds = [...groupBy(cases, foldOf)].flatMap(([fold, own]) => {
    const model = fitted(cases.filter((one) => foldOf(one) !== fold));
    return own.map((one): [TrainingCase, number] => [one, chanceBy(model, one.findings)]);
  });
  return new Map(folds);
}

function recordCases(trial: OntologyTrial, reading: Rearranged, fit: number): TrainingCase[] {
  const { labelled, fits } = trial;
  if (fits && labelled.records.length === 0) return [];
  // A list of publications that is read as one of reports has right records all the same.
  if (!fits && labelled.ontology) return [];
  const some = fits ? reading.records : evenSample(reading.records, 3);
  return some.map((record) => ({
    trial,
    findings: recordFindings({ record, reading, fit }),
    right: fits && isRight(record.values, labelled),
    weight: fits ? Math.min(1, MOST_RECORDS / some.length) : FORCED_WEIGHT,
  }));
}

/** Both publications and reports are named by a title, and either reads a page of the other fairly well. */
function isAkin({ reading }: OntologyTrial, own: OntologyTrial | undefined): boolean {
  const naming = (one: Rearranged | undefined): string | undefined => one?.gauge.evidence.ontology.required[0]?.join();
  return own !== undefined && naming(reading) === naming(own.reading);
}

/** For each page that has an ontology, how that differs from each rival, and the other way round. */
function contests(cases: TrainingCase[]): TrainingCase[] {
  const minus = (a: Evidence, b: Evidence): Evidence =>
    Object.fromEntries(Object.keys({ ...a, ...b }).map((name) => [name, (a[name] ?? 0) - (b[name] ?? 0)]));
  return cases
    .filter(({ right, trial }) => right && !trial.isLearned)
    .flatMap((own) =>
      cases
        .filter(({ trial, right }) => !right && trial.labelled === own.trial.labelled)
        .flatMap((rival) => [
          { ...own, findings: minus(own.findings, rival.findings) },
          { ...rival, findings: minus(rival.findings, own.findings) },
        ]),
    );
}

export function trainOn(trials: OntologyTrial[]): { models: ListingModels; outcomes: Outcomes } {
  const all = trials.flatMap((trial): TrainingCase[] => {
    const findings = trial.reading && fitFindings(trial.reading);
    return findings ? [{ trial, findings, right: trial.fits, weight: PAGE_WEIGHT }] : [];
  });
  const ownOf = new Map(
    trials.filter(({ fits, isLearned }) => fits && !isLearned).map((trial) => [trial.labelled, trial]),
  );
  const fittedTo = (some: TrainingCase[]): Pick<ListingModels, "page" | "choice"> => ({
    page: fitted(some.filter(({ trial, right }) => right || !isAkin(trial, ownOf.get(trial.labelled)))),
    choice: fitted(contests(some)),
  });
  const { page, choice } = fittedTo(all);
  const chances = new Map<OntologyTrial, number>();
  const pages = [...groupBy(trials, ({ labelled }) => labelled.site)].flatMap(([site, own]) => {
    const unseen = fittedTo(all.filter(({ trial }) => trial.labelled.site !== site));
    const rivals = all
      .filter(({ trial }) => trial.labelled.site === site)
      .map(({ trial, findings }) => ({ trial, findings, fit: chanceBy(unseen.page, findings), isOwnSite: false }));
    for (const { trial, fit } of rivals) chances.set(trial, fit);
    return [...groupBy(own, ({ labelled, isLearned }) => `${isLearned} ${labelled.name}`).values()].map((tried) => {
      const best = chooseAmong(
        rivals.filter(({ trial }) => tried.includes(trial)),
        unseen.choice,
      );
      const wanted = tried.find(({ fits }) => fits);
      const { labelled, isLearned } = tried[0];
      const chance = best?.fit ?? (wanted && chances.get(wanted)) ?? 0;
      return { labelled, isLearned, chosen: best?.trial.ontology, wanted: wanted?.ontology, chance };
    });
  });

  const cases = trials.flatMap((trial) =>
    !trial.reading
      ? []
      : recordCases(trial, trial.reading, chances.get(trial) ?? chanceBy(page, fitFindings(trial.reading, true))),
  );
  const sites = [...new Set(cases.map(({ trial }) => trial.labelled.site))];
  const records = [...crossChances(cases, ({ trial }) => sites.indexOf(trial.labelled.site) % RECORD_FOLDS)].map(
    ([{ trial, right }, chance]) => ({ labelled: trial.labelled, fits: trial.fits, right, chance }),
  );
  return { models: { page, choice, record: fitted(cases) }, outcomes: { pages, records } };
}
