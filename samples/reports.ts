import { type Series, type StyleName, STYLES, type Topic, type Truth } from "./model.ts";
import { madeUpCreators, madeUpPlace } from "./names.ts";
import { print, type PrintOptions } from "./print.ts";
import { seededRandom } from "./random.ts";
import { bulletin } from "./series/bulletin.ts";
import { memo } from "./series/memo.ts";
import { observatory } from "./series/observatory.ts";
import { survey } from "./series/survey.ts";
import { thesis } from "./series/thesis.ts";

export { type StyleName, STYLES, type Truth };

const SERIES: Record<StyleName, Series> = { survey, observatory, memo, thesis, bulletin };

const FIRST_SERIAL = 101;

export interface Report {
  /** A file name. */
  name: string;
  style: StyleName;
  truth: Truth;
  /** The same bytes every time. */
  pdf(): Promise<Uint8Array>;
}

export interface ReportOptions extends PrintOptions, Partial<Truth> {
  /** Follows from the seed unless told. */
  style?: StyleName;
}

/** The sample library: six made-up reports in each style, with the styles taking turns. */
export function sampleReports(): Report[] {
  return STYLES.flatMap((style, column) =>
    SERIES[style].topics.map((topic, row) => ({ style, topic, seed: row * STYLES.length + column })),
  )
    .sort((a, b) => a.seed - b.seed)
    .map(({ style, topic, seed }) => reportOn(topic, style, { seed }));
}

/** A made-up report. Each seed, a whole number from 0, gives another title and identifier. */
export function makeReport(options: ReportOptions): Report {
  const { seed, style = STYLES[seed % STYLES.length]! } = options;
  const { subjects, topics } = SERIES[style];
  const place = madeUpPlace(seed);
  const subject = subjects[seed % subjects.length];
  const topic = {
    title: `${subject} ${place}`,
    abstract:
      `This study presents the evidence gathered at ${place} and compares it with earlier accounts. ` +
      "We describe the sources, set out what they show, and recommend where further work would be of most use.",
    keywords: topics[seed % topics.length]!.keywords,
    finding: `The clearest of them were made at ${place} in the final season.`,
  };
  return reportOn(topic, style, options);
}

function reportOn(topic: Topic, style: StyleName, options: ReportOptions): Report {
  const series = SERIES[style];
  const serial = FIRST_SERIAL + options.seed;
  const random = seededRandom(options.seed);
  const month = `${random.whole(1996, 2024)}-${String(random.whole(1, 12)).padStart(2, "0")}`;
  const {
    title = topic.title,
    abstract = topic.abstract,
    date = month,
    creators = madeUpCreators(random.whole(1, series.mostAuthors), random),
    identifiers = [series.identifier(date.slice(0, 4), serial)],
    publisher = series.publisher,
  } = options;
  const truth = { title, creators, date, identifiers, publisher, abstract };
  return {
    name: `${style}-${serial}.pdf`,
    style,
    truth,
    pdf: () => print(series, { ...topic, abstract }, truth, options),
  };
}
