import { areaOf, centreX, centreY, heightOf, overlapX, overlapY, type Size, union, widthOf } from "./geometry.ts";
import type { Box } from "./model.ts";

/** A chart may have thousands of strokes. The longest are enough to tell a form or a cover by. */
const MOST_RULES = 150;

/** Joins the pieces in which a table's lines are drawn, and keeps the longest. */
export function tidyRules(rules: Box[]): Box[] {
  const level = rules.filter((rule) => widthOf(rule) >= heightOf(rule));
  const upright = rules.filter((rule) => widthOf(rule) < heightOf(rule));
  const joined = [...joinPieces(level, centreY, "left", overlapX), ...joinPieces(upright, centreX, "top", overlapY)];
  const length = (rule: Box): number => widthOf(rule) + heightOf(rule);
  return joined
    .sort((a, b) => length(b) - length(a) || areaOf(b) - areaOf(a))
    .slice(0, MOST_RULES)
    .sort((a, b) => a.top - b.top || a.left - b.left);
}

function joinPieces(
  pieces: Box[],
  across: (box: Box) => number,
  start: "left" | "top",
  overlap: typeof overlapX,
): Box[] {
  const track = (box: Box): number => Math.round(across(box));
  const rules: Box[] = [];
  for (const piece of pieces.toSorted((a, b) => track(a) - track(b) || a[start] - b[start])) {
    const last = rules.at(-1);
    if (last && track(last) === track(piece) && overlap(last, piece) > -2)
      rules[rules.length - 1] = union([last, piece]);
    else rules.push(piece);
  }
  return rules;
}

/** Whether rules divide much of a page into cells, as on a form. */
export function isRuledLikeForm(rules: Box[], page: Size): boolean {
  const across = rules.filter((rule) => widthOf(rule) > 0.45 * page.width);
  const uprights = rules.filter((rule) => heightOf(rule) > widthOf(rule));
  return across.length >= 7 && uprights.length >= 2 && heightOf(union(across)) > 0.6 * page.height;
}
