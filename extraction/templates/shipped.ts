import { readdirSync, readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { packagePath } from "../package-path.ts";
import { parseTemplate } from "./language/parse.ts";
import type { Template } from "./model.ts";

export interface ShippedTemplates {
  /** Standard forms, which may stand on any page. */
  forms: Template[];
  /** Standard headers of a first page. */
  headers: Template[];
}

/** `kinds` are general kinds of title page, which a person can start a template from. */
export function shippedFiles(folder: keyof ShippedTemplates | "kinds"): { file: string; xml: string }[] {
  return readdirSync(packagePath("templates", folder))
    .toSorted()
    .map((file) => ({ file, xml: readFileSync(packagePath("templates", folder, file), "utf8") }));
}

const parsed = (folder: keyof ShippedTemplates): Template[] =>
  shippedFiles(folder).map(({ xml, file }) => parseTemplate(xml, file));

export const shippedTemplates = once((): ShippedTemplates => ({ forms: parsed("forms"), headers: parsed("headers") }));
