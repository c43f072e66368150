import type { Properties } from "../../layout/model.ts";
import { tidy } from "../../values/text.ts";
import { findAll, textIn, type XmlElement } from "./xml.ts";

const LONGEST_PROPERTY = 2000;

/** Without those that are empty. As a PDF's do, a title and an author only ever confirm what is printed. */
export function propertiesOf(found: Properties): Properties {
  const tidied = Object.entries(found).map(([name, text = ""]) => [name, tidy(text)] as const);
  return Object.fromEntries(tidied.filter(([, text]) => text && text.length <= LONGEST_PROPERTY));
}

/** From Office's `core.xml` or OpenDocument's `meta.xml`. In the second, `creator` is whoever saved it last. */
export function propertiesIn(root: XmlElement | undefined): Properties {
  const all = (...names: string[]): string =>
    findAll(root, ...names)
      .map(textIn)
      .join("; ");
  return propertiesOf({
    title: all("title"),
    author: all("initial-creator") || all("creator"),
    subject: all("subject"),
    keywords: all("keywords", "keyword"),
    language: all("language"),
    created: /^\d{4}-\d\d-\d\d/.exec(all("created", "creation-date"))?.[0],
  });
}
