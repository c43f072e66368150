import { didYouMean } from "../../syntax/problem.ts";
import { isField } from "../../values/model.ts";
import { BEGIN, referencesIn, referencesOf, type Rule, type Template } from "../model.ts";
import { inRunningOrder } from "./order.ts";
import { VOCABULARY } from "./vocabulary.ts";
import { Fault } from "./xml.ts";

function unknownReferences({ rules, requires }: Template): Fault[] {
  const names = new Set(rules.map(({ name }) => name));
  const unknown = (name: string): string =>
    isField(name)
      ? `The template has no rule for ${name} to refer to.`
      : `There is no test, field or anchor "${name}".${didYouMean(name, [...VOCABULARY.keys(), ...names])}`;
  return [
    ...rules
      .flatMap(referencesOf)
      .filter(({ name }) => !names.has(name))
      .map(({ name, offset = 0 }) => new Fault(unknown(name), offset)),
    ...requires.flatMap(referencesIn).map(({ name, offset = 0 }) => {
      const early = `<require> is tested before any rule has run, so it cannot refer to ${name}.`;
      return new Fault(names.has(name) ? early : unknown(name), offset);
    }),
  ];
}

function earlyBegins({ rules }: Template): Fault[] {
  return rules
    .flatMap((rule) => [rule.within, rule.begin?.condition].flatMap(referencesIn))
    .filter(({ name }) => name === BEGIN)
    .map(({ offset = 0 }) => new Fault('"begin" can be used only in <end> and <keep>.', offset));
}

function takenNames({ rules }: Template, offsetOf: (rule: Rule) => number): Fault[] {
  const reserved = (name: string): boolean =>
    isField(name) || VOCABULARY.has(name) || /^(begin|and|or|not)$/.test(name);
  return rules
    .filter(({ anchor, name }) => anchor && reserved(name))
    .map(
      (rule) => new Fault(`"${rule.name}" is a word of the language. Give the anchor another name.`, offsetOf(rule)),
    );
}

function cycles({ rules }: Template): Fault[] {
  const { cycle } = inRunningOrder(rules);
  if (!cycle) return [];
  const own = rules.filter(({ name }) => name === cycle[0]);
  const reference = own.flatMap(referencesOf).find(({ name }) => name === cycle[1]);
  return [new Fault(`Rules cannot refer to each other in a circle: ${cycle.join(" needs ")}.`, reference?.offset ?? 0)];
}

/** What is wrong with a template as a whole, once each of its rules has been read. */
export function faultsOf(template: Template, offsetOf: (rule: Rule) => number): Fault[] {
  return [unknownReferences, earlyBegins, takenNames, cycles].flatMap((check) => check(template, offsetOf));
}
