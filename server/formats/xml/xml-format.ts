import type { Identity } from "../../generated/prisma/client.ts";
import type { Text, Work } from "../work.ts";
import { type Element, element } from "./xml.ts";

/** The library that describes a work. */
export type Repository = Pick<Identity, "name" | "oaiName">;

export interface XmlFormat {
  namespace: string;
  schema: string;
  write(work: Work, repository: Repository): Element;
}

type Attributes = Record<string, string | undefined>;

/** An element, unless there is no text for it. */
export const optional = (name: string, text: string | undefined, attributes?: Attributes): Element | undefined =>
  text ? element(name, attributes, text) : undefined;

/** An element around others, unless there are none. */
export function wrapped(name: string, content: (Element | undefined)[], attributes?: Attributes): Element | undefined {
  return content.some(Boolean) ? element(name, attributes, content) : undefined;
}

/** One element for each text, with its language if it has one. */
export function inLanguages(name: string, texts: (Text | undefined)[], attributes?: Attributes): Element[] {
  return texts
    .filter((one) => one !== undefined)
    .map(({ text, language }) => element(name, language ? { "xml:lang": language, ...attributes } : attributes, text));
}
