import { LRUCache } from "lru-cache";
import { didYouMean, problemAt, ProblemsError } from "../../syntax/problem.ts";
import { cleanText } from "../../syntax/text-file.ts";
import type { ObjectSet, Ontology, OntologySource, Rejection } from "../model.ts";
import { FrameCompiler, WHOLE } from "./frame-compiler.ts";
import { emptyFrame, type FrameSyntax, parseOntology, type Participant, type Syntax } from "./parser.ts";
import { siteOf } from "./site-compiler.ts";
import type { Lexeme } from "./tokens.ts";

const DEFAULT_MAX_LENGTH = 300;
const MAX_SOURCE_LENGTH = 2_000_000;
const CACHED_ONTOLOGIES = 50;

/** An object set as it is reached from the object set of interest. */
interface ReachedSet extends Pick<ObjectSet, "average" | "max" | "single" | "group"> {
  name: Lexeme;
}

/** Without a stated average, an optional value is expected half of the time. */
const averageOf = ({ average, min }: Participant): number => average ?? (min || 0.5);

/** Walks the relationship sets outwards. An object set that leads further is nonlexical; the others are fields. */
function membersOf(syntax: Syntax, object: Lexeme): { fields: ReachedSet[]; reached: Set<string> } {
  const links = syntax.relationships.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]);
  const reached = new Set([object.text]);
  const visit = (member: ReachedSet): ReachedSet[] => {
    const onward: typeof links = [];
    for (const [from, to] of links) {
      if (from.name.text !== member.name.text || reached.has(to.name.text)) continue;
      reached.add(to.name.text);
      onward.push([from, to]);
    }
    if (onward.length === 0) return member.name === object ? [] : [member];
    const group = member.name === object ? undefined : member.name.text;
    return onward.flatMap(([from, to]) => {
      const average = member.average * averageOf(from);
      const max = member.max * from.max;
      return visit({ name: to.name, average, max, single: from.max === 1, group });
    });
  };
  return { fields: visit({ name: object, average: 1, max: 1, single: true }), reached };
}

function checkNames(
  syntax: Syntax,
  object: Lexeme,
  reached: Set<string>,
  fields: string[],
  compiler: FrameCompiler,
): void {
  for (const { offset } of syntax.objects.slice(1)) {
    compiler.report(offset, `${object.text} is already the object set of interest.`);
  }
  if (fields.length === 0) {
    compiler.report(object.offset, `${object.text} has no fields. Add one: ${object.text} [0:0.9:1] has Name [1:*];`);
  }
  const named = [...syntax.relationships.map(([left]) => left.name), ...syntax.frames.map(({ name }) => name)];
  for (const { text, offset } of named) {
    if (reached.has(text)) continue;
    compiler.report(offset, `No relationship set leads from ${object.text} to ${text}.${didYouMean(text, reached)}`);
  }
  for (const frame of syntax.frames) {
    const { text, offset } = frame.name;
    if (syntax.frames.find(({ name }) => name.text === text) !== frame) {
      compiler.report(offset, `${text} already has a data frame.`);
    }
    if (frame.constants[0] && reached.has(text) && !fields.includes(text)) {
      compiler.report(frame.constants[0].offset, `${text} has fields of its own, so it cannot have constants.`);
    }
    const aboutRecords = [frame.key, frame.require, frame.reject, frame.keep, frame.discard];
    if (text !== object.text && aboutRecords.some((clauses) => clauses.length > 0)) {
      compiler.report(
        offset,
        `"key", "require", "reject", "keep" and "discard" belong in the frame of ${object.text}.`,
      );
    }
  }
}

function frameOf(syntax: Syntax, name: Lexeme): FrameSyntax {
  return syntax.frames.find((frame) => frame.name.text === name.text) ?? emptyFrame(name);
}

function objectSet(member: ReachedSet, index: number, syntax: Syntax, compiler: FrameCompiler): ObjectSet {
  const frame = frameOf(syntax, member.name);
  const groupKeywords = syntax.frames.find(({ name }) => name.text === member.group)?.keyword ?? [];
  const ownName = { ...member.name, text: member.name.text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ?") };
  return {
    ...member,
    name: member.name.text,
    index,
    maxLength: frame.maxLength ?? DEFAULT_MAX_LENGTH,
    type: frame.type ?? "text",
    unit: frame.unit,
    range: frame.range,
    factor: frame.factor ?? "headings",
    constants: frame.constants.map((constant) => compiler.constant(constant, frame)),
    keywords: [...frame.keyword, ...groupKeywords].map((token) => compiler.pattern(token)),
    labels: [ownName, ...frame.label].map((token) => compiler.pattern(token, { wrap: WHOLE })),
    except: frame.except.map((token) => compiler.pattern(token)),
  };
}

function rejectionsOf(frame: FrameSyntax, compiler: FrameCompiler): Rejection[] {
  return frame.reject.flatMap(({ kind, tokens, unless }) => {
    const fields = unless.map((token) => compiler.field(token));
    return tokens.map((token) => ({
      finder:
        kind === "lexicon" ? { kind, lexicon: compiler.lexicon(token) } : { kind, pattern: compiler.pattern(token) },
      unless: fields,
    }));
  });
}

function checkedForm({ text, offset }: Lexeme, compiler: FrameCompiler): string {
  for (const found of text.matchAll(/\{(.*?)\}/g))
    compiler.field({ text: found[0].slice(1, -1), offset: offset + 2 + found.index });
  return text;
}

function compile(name: string, source: string): Ontology {
  const refuse = (message: string): never => {
    throw new ProblemsError("BAD_ONTOLOGY", source, [problemAt(source, 0, message)], name);
  };
  if (source.length > MAX_SOURCE_LENGTH) refuse(`An ontology may have ${MAX_SOURCE_LENGTH} characters at most.`);
  const syntax = parseOntology(source, name);
  const object = syntax.objects[0] ?? refuse("There is no object set of interest. Begin with one: Car [-> object];");
  const { fields, reached } = membersOf(syntax, object);
  const names = fields.map((field) => field.name.text);
  const compiler = new FrameCompiler({ name, source }, syntax, names);
  checkNames(syntax, object, reached, names, compiler);
  const frame = frameOf(syntax, object);
  const ontology: Ontology = {
    name,
    object: object.text,
    fields: fields.map((member, index) => objectSet(member, index, syntax, compiler)),
    keywords: frame.keyword.map((token) => compiler.pattern(token)),
    required: frame.require.map((tokens) => tokens.map((token) => compiler.field(token))),
    rejections: rejectionsOf(frame, compiler),
    keys: frame.key.map((tokens) => tokens.map((token) => compiler.field(token))),
    examples: [...frame.keep, ...frame.discard].map((token) => ({
      text: token.text,
      keep: frame.keep.includes(token),
    })),
    sites: syntax.sites.map((site) => siteOf(site, compiler)),
    dublinCore: syntax.dublinCore.map(({ element, forms }) => {
      return { element, forms: forms.map((form) => checkedForm(form, compiler)) };
    }),
  };
  const problems = compiler.problems.toSorted((a, b) => a.line - b.line || a.column - b.column);
  if (problems.length > 0) throw new ProblemsError("BAD_ONTOLOGY", source, problems, name);
  return ontology;
}

const cache = new LRUCache<string, Ontology>({ max: CACHED_ONTOLOGIES });

/** Throws a `ProblemsError` with the first fault of syntax, or else with every other fault. */
export function compileOntology({ name, source }: OntologySource): Ontology {
  const key = `${name}\n${source}`;
  const ontology = cache.get(key) ?? compile(name, cleanText(source));
  cache.set(key, ontology);
  return ontology;
}
