import type { EntryBuilder } from "../entry.ts";
import { addCredits, type Credit } from "../fields/credits.ts";
import { withoutIsbd } from "../fields/isbd.ts";
import type { StatedName } from "../fields/names.ts";
import type { XmlNode } from "../xml/tree.ts";

const SUFFIX = /^(?:Jr|Sr|II|III|IV)\.?$/;

function nameIn(node: XmlNode, isOwn: boolean): StatedName {
  const plain = (text: string): string => (isOwn ? text : withoutIsbd(text));
  const parts = (type: string | undefined): XmlNode[] =>
    node.all("namePart").filter((part) => part.attribute("type") === type);
  const taken = (some: XmlNode[]): string[] => some.flatMap((part) => part.take() ?? []);
  const linked = (authority: RegExp): string | undefined =>
    node
      .all("nameIdentifier")
      .find((id) => authority.test(`${id.attribute("type")} ${id.text}`))
      ?.take() ?? [node.attribute("valueURI")].find((uri) => authority.test(uri ?? ""));
  const said = { orcid: linked(/orcid/i), ror: linked(/\bror\b/i), affiliations: node.takeAll("affiliation") };
  const type = node.attribute("type");
  const whole = taken(parts(undefined)).map(plain);
  const family = taken(parts("family")).join(" ");
  const given = taken(parts("given")).join(" ");
  const shown = whole.length > 0 || family || given ? undefined : node.take("displayForm");
  if (type === "corporate" || type === "conference")
    return { ...said, kind: "body", text: shown ?? [...whole, family, given].filter(Boolean).join(". ") };
  const suffix = taken(parts("termsOfAddress").filter(({ text }) => isOwn || SUFFIX.test(text.trim()))).join(", ");
  const text = shown ?? whole.join(" ");
  if (family || given || suffix || isOwn) return { ...said, family: family || text, given, suffix };
  return { ...said, text, kind: type === "personal" ? "person" : undefined };
}

const rolesOf = (node: XmlNode): string[] =>
  node.all("role").flatMap((role) => {
    const terms = role.all("roleTerm").flatMap((term) => term.take() ?? term.attribute("valueURI") ?? []);
    const texts = terms.length > 0 ? terms : [role.take() ?? ""];
    return texts.map((text) => text.replace(/[ ,.]+$/, "")).filter(Boolean);
  });

export function describeNames(entry: EntryBuilder, mods: XmlNode, isOwn: boolean): void {
  const scripts = new Set<string>();
  const credits = mods.all("name").flatMap((node): Credit[] => {
    // Names of one group are one name in several scripts. All but the first are left over.
    const group = node.attribute("altRepGroup");
    if (group && scripts.has(group)) return [];
    if (group) scripts.add(group);
    const isMain = node.attribute("usage") === "primary";
    return [{ name: nameIn(node, isOwn), roles: rolesOf(node), isMain, from: "name" }];
  });
  addCredits(entry, credits);
}
