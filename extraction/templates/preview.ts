import type { Layout } from "../layout/model.ts";
import type { Problem } from "../source/problem.ts";
import { readValues } from "../values/house-form.ts";
import { SINGLE_FIELDS, type Texts } from "../values/model.ts";
import { applyTemplate, type Match, type TraceEntry } from "./apply.ts";
import { loadTemplate, TemplateError } from "./parse.ts";

/** What one template reads by itself, before other sources have their say. */
export interface Preview {
  fits: boolean;
  values: Texts;
  trace: TraceEntry[];
}

export function textsOf(matches: Pick<Match, "field" | "text">[]): Texts {
  const texts: Texts = {};
  for (const { field, text } of matches) {
    const values = new Set([...(texts[field] ?? []), ...readValues(field, text).map((value) => value.text)]);
    if (values.size > 0) texts[field] = [...values].slice(0, SINGLE_FIELDS.has(field) ? 1 : undefined);
  }
  return texts;
}

export function checkTemplate({ xml }: { xml: string }): Problem[] {
  try {
    loadTemplate(xml);
    return [];
  } catch (error) {
    if (error instanceof TemplateError) return error.problems;
    throw error;
  }
}

export function readByTemplate({ xml, layout }: { xml: string; layout: Layout }): Preview {
  const { fits, matches, trace } = applyTemplate(loadTemplate(xml), layout);
  return { fits, values: textsOf(matches), trace };
}
