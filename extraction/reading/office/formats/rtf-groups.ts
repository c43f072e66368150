/** A control word, or without `word` some text. */
export interface Token {
  word?: string;
  param?: number;
  data?: Buffer;
}

/** What stands between two braces. */
export type Group = (Group | Token)[];

export const isGroup = (node: Group | Token): node is Group => Array.isArray(node);

export const wordAt = (group: Group, at: number): string | undefined => (group[at] as Token | undefined)?.word;

/** A star before the name says that a reader which does not know the group may pass over it. */
export const nameOf = (group: Group): string | undefined => wordAt(group, wordAt(group, 0) === "*" ? 1 : 0);

/** The groups of a name at any depth. */
export const groupsIn = (group: Group, name: RegExp): Group[] =>
  group.filter(isGroup).flatMap((one) => (name.test(nameOf(one) ?? "") ? [one] : groupsIn(one, name)));
