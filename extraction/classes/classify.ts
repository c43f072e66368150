import { keysOf } from "./keys.ts";
import { ALIKE, likeness, NEAR, SURELY_ALIKE } from "./likeness.ts";
import type { Signature } from "./signature.ts";

/** A document that others are compared with: a one-off, or one of the members that stand for a class. */
export interface ComparedDocument {
  id: string;
  classId: string | null;
  signature: Signature;
}

interface Neighbour extends ComparedDocument {
  likeness: number;
}

/** Where entries are kept: in memory for `recto classify`, in the database for a library. One writer at a time. */
export interface ClassIndex {
  /** For each key, the ids of the newest entries filed under it, newest first. */
  holders(keys: number[], most: number): Promise<string[][]>;
  entries(ids: string[]): Promise<ComparedDocument[]>;
  add(entry: ComparedDocument, keys: number[]): Promise<void>;
  /** Makes an empty class, and returns its id. */
  found(): Promise<string>;
  /** Puts documents in a class. */
  assign(ids: string[], classId: string): Promise<void>;
  /** Makes one class of two, unless people have worked on both. Returns the id of the one to join. */
  unite(classId: string, otherId: string): Promise<string>;
}

export interface Placement {
  classId: string | null;
  /** The one-offs that came into the class with it. */
  joined: string[];
  /** The other classes whose templates are worth trying on it, nearest first. */
  near: string[];
}

/** A key with more holders than this is commonplace, and reading them all would tell nothing more. */
const MOST_HOLDERS = 24;
/** The number of full comparisons that a document costs, whatever the size of the library. */
const MOST_CANDIDATES = 16;
/** A member that so many entries of its class already resemble adds nothing to the index. */
const WELL_COVERED = 6;
const MOST_NEAR_CLASSES = 3;

/** Puts a document in the nearest class that is alike, founds one with the one-offs like it, or leaves it to wait. */
export async function classify(index: ClassIndex, id: string, signature: Signature): Promise<Placement> {
  const matches = await nearest(index, id, signature);
  const alike = matches.filter((match) => match.likeness >= ALIKE);
  const oneOffs = alike.filter((match) => match.classId === null);
  const members = alike.filter((match) => match.classId !== null);

  let classId = members[0]?.classId ?? null;
  if (classId) classId = await uniteBridged(index, classId, members);
  else if (oneOffs.length > 0) classId = await index.found();

  const joined = oneOffs.map((match) => match.id);
  if (members.filter((match) => match.classId === classId).length < WELL_COVERED) {
    await index.add({ id, classId, signature }, keysOf(signature));
  }
  if (classId) await index.assign([id, ...joined], classId);
  const near = classesOf(matches.filter((match) => match.likeness >= NEAR && match.classId !== classId));
  return { classId, joined, near: near.slice(0, MOST_NEAR_CLASSES) };
}

/** Asks at once for what several pages will be looked up under, for an index that remembers its answers. */
export async function lookAhead(index: ClassIndex, signatures: Signature[]): Promise<void> {
  await index.holders(signatures.flatMap(keysOf), MOST_HOLDERS);
}

/** A series whose first arrivals were its extremes starts as two classes. A page between them shows that it is one. */
export async function uniteBridged(index: ClassIndex, nearestId: string, members: Neighbour[]): Promise<string> {
  const isSure = (match: Neighbour): boolean =>
    match.likeness >= SURELY_ALIKE || members.some((other) => other !== match && other.classId === match.classId);
  const bridged = classesOf(members.filter(isSure));
  let classId = nearestId;
  for (const otherId of bridged.slice(1)) classId = await index.unite(classId, otherId);
  return classId;
}

function classesOf(matches: Neighbour[]): string[] {
  return [...new Set(matches.flatMap((match) => match.classId ?? []))];
}

/** The entries that share the most, and the rarest, keys with a page, from the most alike to the least. */
async function nearest(index: ClassIndex, ownId: string, signature: Signature): Promise<Neighbour[]> {
  const votes = new Map<string, number>();
  for (const holders of await index.holders(keysOf(signature), MOST_HOLDERS)) {
    for (const id of holders) votes.set(id, (votes.get(id) ?? 0) + 1 / Math.sqrt(holders.length));
  }
  votes.delete(ownId);
  const ids = [...votes]
    .sort(([a, votesOfA], [b, votesOfB]) => votesOfB - votesOfA || byId(a, b))
    .slice(0, MOST_CANDIDATES)
    .map(([id]) => id);
  return (await index.entries(ids))
    .map((entry) => ({ ...entry, likeness: likeness(signature, entry.signature) }))
    .sort((a, b) => b.likeness - a.likeness || byId(a.id, b.id));
}

const byId = (a: string, b: string): number => (a < b ? -1 : 1);
