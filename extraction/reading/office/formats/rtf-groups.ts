/** A control word, or without `word` some text. */
export interface RtfToken {
  word?: string;
  param?: number;
  data?: Buffer;
}

/** What stands between two braces. */
export type RtfGroup = (RtfGroup | RtfToken)[];

export const isGroup = (node: RtfGroup | RtfToken): node is RtfGroup => Array.isArray(node);

export const wordAt = (group: RtfGroup, at: number): string | undefined => (group[at] as RtfToken | undefined)?.word;

/** A star before the name says that a reader which does not know the group may pass over it. */
export const nameOf = (group: RtfGroup): string | undefined => wordAt(group, wordAt(group, 0) === "*" ? 1 : 0);

/** The groups of a name at any depth. */
export const groupsIn = (group: RtfGroup, name: RegExp): RtfGroup[] =>
  group.filter(isGroup).flatMap((one) => (name.test(nameOf(one) ?? "") ? [one] : groupsIn(one, name)));
