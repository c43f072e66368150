import { withoutIsbd } from "../fields/isbd.ts";
import type { XmlNode } from "../xml/tree.ts";

/** "The title: subtitle. Part". `parts` are the elements that count as parts of it. */
export function titleIn(info: XmlNode, isOwn: boolean, parts = ["partNumber", "partName"]): string {
  if (isOwn) return info.take("title") ?? "";
  const article = info.take("nonSort") ?? "";
  const main = (/[\p{L}.]$/u.test(article) ? `${article} ` : article) + withoutIsbd(info.take("title") ?? "");
  const subtitled = [main, ...info.takeAll("subTitle").map(withoutIsbd)].filter(Boolean).join(": ");
  const named = info.children.filter(({ name }) => parts.includes(name)).map((part) => withoutIsbd(part.take() ?? ""));
  return [subtitled, ...named].filter(Boolean).join(". ");
}

/** The one that has no type, or is marked as primary, comes first. */
export function titleInfosOf(node: XmlNode): XmlNode[] {
  const rank = (info: XmlNode): number => (info.attribute("usage") === "primary" ? 0 : info.attribute("type") ? 2 : 1);
  return node.all("titleInfo").toSorted((a, b) => rank(a) - rank(b));
}
