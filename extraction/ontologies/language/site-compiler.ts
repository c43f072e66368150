import type { SiteBoundary, Site, SiteStep, Way } from "../site-model.ts";
import type { FrameCompiler } from "./frame-compiler.ts";
import type { SiteSyntax, StepSyntax } from "./site-parser.ts";

function stepOf(step: StepSyntax, compiler: FrameCompiler): SiteStep {
  if (step.kind === "link") return { kind: "link", pattern: step.token && compiler.pattern(step.token) };
  if (!("token" in step)) return step;
  const { kind, token } = step;
  if (kind === "attribute") return { kind, name: token.text.toLowerCase() };
  return kind === "element" || kind === "above"
    ? { kind, selector: compiler.selector(token) }
    : { kind, pattern: compiler.pattern(token) };
}

function boundaryOf({ name, boundaries: [first, second] }: SiteSyntax, compiler: FrameCompiler): SiteBoundary {
  if (!first || second) compiler.report((second?.token ?? name).offset, 'A site takes one "each" or "from".');
  if (!first) return { kind: "element", selector: compiler.selector({ ...name, text: "body" }) };
  const { kind, token, starting, linesAbove = 0 } = first;
  const selector = compiler.selector(token);
  if (kind === "line") return { kind, selector, starting: starting && compiler.pattern(starting) };
  return kind === "from" ? { kind, selector, linesAbove } : { kind, selector };
}

export function siteOf(syntax: SiteSyntax, compiler: FrameCompiler): Site {
  const ways = new Map<string, Way[]>();
  for (const field of syntax.fields) {
    const name = compiler.field(field.name);
    const compiled = field.ways.map((steps) => steps.map((step) => stepOf(step, compiler)));
    ways.set(name, [...(ways.get(name) ?? []), ...compiled]);
  }
  return {
    name: syntax.name.text,
    sayings: syntax.says.map(({ text }) => text),
    boundary: boundaryOf(syntax, compiler),
    skipped: syntax.skip.map((token) => compiler.pattern(token)),
    dates: syntax.dates,
    ways,
  };
}
