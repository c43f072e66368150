import { referencesOf, type Rule } from "../model.ts";

/**
 * The rules in an order in which each comes after those that it refers to, and otherwise as written.
 * `cycle` names the first circle of references, if there is one: title, creator, title.
 */
export function inRunningOrder(rules: Rule[]): { ordered: Rule[]; cycle?: string[] } {
  const ordered: Rule[] = [];
  const done = new Set<string>();
  let cycle: string[] | undefined;
  const visit = (name: string, path: string[]): void => {
    if (path.includes(name)) cycle ??= [...path.slice(path.indexOf(name)), name];
    if (path.includes(name) || done.has(name)) return;
    const own = rules.filter((rule) => rule.name === name);
    for (const reference of own.flatMap(referencesOf)) visit(reference.name, [...path, name]);
    done.add(name);
    ordered.push(...own);
  };
  for (const rule of rules) visit(rule.name, []);
  return { ordered, cycle };
}
