import { isNonEmpty } from "../../common/non-empty.ts";
import { boxAround } from "../../extraction/layout/geometry.ts";
import type { Block, Layout, Line } from "../../extraction/layout/model.ts";
import { madeUpCreators, madeUpPlace } from "../../samples/names.ts";
import { seededRandom } from "../../samples/random.ts";
import { sampleReports } from "../../samples/reports.ts";

const WIDTH = 612;
const WORDS = sampleReports().flatMap(({ truth }) => truth.abstract.match(/\p{L}+/gu) ?? []);
const BODIES = ["University of", "Institute of", "Research Council of", "Geological Survey of", "Bank of"];
const SERIES = ["Technical Report", "Working Paper", "Research Note", "Bulletin", "Discussion Paper", "Memorandum"];
const NOTICES = ["Approved for public release", "All rights reserved", "Not for citation", "Printed on recycled paper"];
const FONTS = ["Times-Roman", "Helvetica", "Palatino", "CMR10", "Garamond", "Calibri"];

/**
 * The layout of a title page in one of endlessly many house styles, made without a PDF. The styles draw on the same
 * few fonts, series names and notices, as real ones do, so that look-ups meet plenty of strangers.
 */
export function madeUpCover(house: number, issue: number): Layout {
  const style = seededRandom(house);
  const content = seededRandom(house * 1009 + issue + 1e8);
  const font = style.pick(FONTS);
  const margin = style.pick([undefined, style.whole(40, 160)]);
  const words = (count: number, random = content): string =>
    Array.from({ length: count }, () => random.pick(WORDS)).join(" ");
  const several = (count: number, each: number): string[] => Array.from({ length: count }, () => words(each));
  const names = madeUpCreators(content.whole(1, 4), content).map((name) => name.split(", ").reverse().join(" "));

  const parts = [
    { size: style.whole(11, 18), lines: [`${style.pick(BODIES)} ${madeUpPlace(house)}`, words(3, style)] },
    { size: style.whole(9, 14), lines: [`${style.pick(SERIES)} ${content.whole(1, 900)}`] },
    { size: style.whole(16, 28), lines: several(content.whole(1, 3), 4) },
    { size: style.whole(10, 14), lines: names },
    { size: style.whole(9, 13), lines: [`${content.pick(["March", "June", "October"])} ${content.whole(1970, 2020)}`] },
    { size: style.whole(9, 11), lines: style.whole(0, 1) ? several(content.whole(4, 9), 11) : [words(5, style)] },
    { size: style.whole(7, 10), lines: [style.pick(NOTICES), `${madeUpPlace(house + 77)} ${words(2, style)}`] },
  ]
    .map((part, at) => ({ ...part, rank: at + style.between(0, 3) }))
    .sort((a, b) => a.rank - b.rank);

  let top = style.whole(30, 90);
  const blocks = parts.flatMap(({ size, lines: texts }): Block[] => {
    const bold = style.whole(0, 2) === 0;
    top += style.whole(10, 50);
    const lines = texts.map((text): Line => {
      const width = text.length * size * 0.45;
      const left = margin ?? (WIDTH - width) / 2;
      const box = { left, top, right: left + width, bottom: top + size * 1.2 };
      top = box.bottom;
      const word = { text, box, size, bold, italic: false, font };
      return { ...word, words: [word] };
    });
    return isNonEmpty(lines) ? [{ box: boxAround(lines), alignment: margin ? "left" : "centre", lines }] : [];
  });
  return {
    mediaType: "application/pdf",
    pageCount: 1,
    titlePage: 1,
    properties: {},
    pages: [
      { number: 1, width: WIDTH, height: 792, turn: 0, readFrom: "text", blocks, stamps: [], images: [], rules: [] },
    ],
  };
}
