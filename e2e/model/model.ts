// Who sees what, as plainly as it can be said. Every act takes effect at once and in order: there are no batches, jobs or
// indexes here. It shares no code with the library.

export type State = "NEEDS_REVIEW" | "APPROVED" | "WITHDRAWN";

export type Access = "OPEN" | "MEMBERS" | "EMBARGOED";

export interface Collection {
  slug: string;
  public: boolean;
  deleted: boolean;
}

/** What people decide about a record. "held" is review that a person asked for. */
export interface Parts {
  state: State | "held";
  collection: Collection;
  filesPublic: boolean;
  /** The one field that the model follows. */
  shelf: string | undefined;
}
export type Part = keyof Parts;

export interface Work extends Parts {
  id: string;
  mergedInto?: Work;
  /** The last act that decided each part. */
  decidedBy: Partial<Record<Part, Decision>>;
  /** The collections that merges took it out of. */
  left: Collection[];
  /** When it last took another record in, and when it last changed its collection, by the model's clock. */
  mergedAt: number;
  movedAt: number;
}

/** A file in one record. */
export interface Holding {
  file: string;
  work: Work;
  /** By a merge. */
  closed: boolean;
  /** By its own access. */
  shut: boolean;
  sentTo: Set<Collection>;
  /** When each collection was last told that it is a duplicate. */
  duplicateAt: Map<Collection, number>;
}

/** What an act changed, for its undo. */
export type Decision = { work: Work; part: Part; was: Parts[Part]; wasDecidedBy: Decision | undefined }[];

const isApproved = (work: Work): boolean => work.state === "APPROVED";
const isPublic = (work: Work): boolean => isApproved(work) && work.collection.public;

export class Model {
  collections: Collection[] = [];
  works: Work[] = [];
  holdings: Holding[] = [];
  /** Merged records that have gone with their collections. */
  redirects: Work[] = [];
  #clock = 0;
  readonly #times = new Map<Decision | undefined, number>();

  /** What a cataloguer can open. */
  get standing(): Work[] {
    return this.works.filter(({ mergedInto, collection }) => !mergedInto && !collection.deleted);
  }

  get seenByMembers(): Work[] {
    return this.standing.filter(({ state }) => state !== "WITHDRAWN");
  }

  get seenByVisitors(): Work[] {
    return this.standing.filter(isPublic);
  }

  holdingsOf(work: Work): Holding[] {
    return this.holdings.filter((holding) => holding.work === work);
  }

  openFilesOf(work: Work): string[] {
    return this.holdingsOf(work).flatMap(({ file, closed, shut }) =>
      work.filesPublic && !closed && !shut ? file : [],
    );
  }

  /** Where a link leads. */
  heirOf(work: Work): Work {
    return work.mergedInto ? this.heirOf(work.mergedInto) : work;
  }

  add(id: string, collection: Collection, state: State): Work {
    const past = { decidedBy: {}, left: [], mergedAt: 0, movedAt: 0 };
    const work: Work = { id, collection, state, filesPublic: true, shelf: undefined, ...past };
    this.works.push(work);
    return work;
  }

  /** An act that `insists` counts as a decision even where it changes nothing. */
  decide<Name extends Part>(
    works: Work[],
    part: Name,
    value: Parts[Name],
    { insists }: { insists: boolean },
  ): Decision {
    const act: Decision = [];
    this.#times.set(act, ++this.#clock);
    for (const work of works) {
      const isChange = work[part] !== value;
      if (isChange) act.push({ work, part, was: work[part], wasDecidedBy: work.decidedBy[part] });
      if (isChange || insists) work.decidedBy[part] = act;
      this.#change(work, { [part]: value });
    }
    return act;
  }

  #change(work: Work, parts: Partial<Parts>): void {
    if (parts.collection && parts.collection !== work.collection) work.movedAt = ++this.#clock;
    Object.assign(work, parts);
  }

  /** A record, and the others that have one of its files. */
  sharingWith(work: Work): Work[] {
    const files = this.holdingsOf(work).map(({ file }) => file);
    return [...new Set([work, ...this.holdings.filter(({ file }) => files.includes(file)).map((one) => one.work)])];
  }

  /** Closing a file closes it in every record. Any other access takes the place of a merge's closing. */
  setAccess(holding: Holding, access: Access): void {
    if (access !== "MEMBERS") holding.closed = false;
    holding.shut = false;
    if (access === "OPEN") return;
    for (const one of this.holdings) if (one.file === holding.file && !one.work.mergedInto) one.shut = true;
  }

  undo(act: Decision): void {
    for (const { work, part, was, wasDecidedBy } of act) {
      const isHomeless = part === "collection" && (was as Collection).deleted;
      if (work.decidedBy[part] !== act || isHomeless || !this.standing.includes(work)) continue;
      this.#change(work, { [part]: was });
      work.decidedBy[part] = wasDecidedBy;
    }
  }

  /** The holding that makes a file a duplicate in a collection. */
  homeOf(file: string, collection: Collection): Holding | undefined {
    const all = this.holdings.filter((holding) => holding.file === file);
    const twins = all.some(({ work }) => this.standing.includes(work)) ? all : [];
    return (
      twins.find(({ work }) => work.collection === collection) ??
      twins.find(({ work, sentTo }) => sentTo.has(collection) && !work.collection.deleted)
    );
  }

  receiveAgain(holding: Holding, collection: Collection): void {
    holding.sentTo.add(collection);
    holding.duplicateAt.set(collection, ++this.#clock);
  }

  /** A file that is new to a collection gets a record there, no more open than its others. */
  receive(file: string, collection: Collection, id: string): void {
    const twins = this.holdings.filter((holding) => holding.file === file && !holding.work.mergedInto);
    const living = twins.map((twin) => twin.work).filter((twin) => !twin.collection.deleted);
    const work = this.add(id, collection, "NEEDS_REVIEW");
    work.filesPublic = twins.every((twin) => twin.work.filesPublic && !twin.closed && !twin.shut);
    work.shelf = living.find(({ shelf }) => shelf)?.shelf;
    if (living.some(({ state }) => state === "held" || state === "WITHDRAWN")) work.state = "held";
    this.holdings.push({
      file,
      work,
      closed: false,
      shut: false,
      sentTo: new Set([collection]),
      duplicateAt: new Map(),
    });
  }

  merge(kept: Work, other: Work): void {
    const isAhead = isPublic(other) || (other.collection === kept.collection && isApproved(other) && !isApproved(kept));
    const lead = isAhead && !isPublic(kept) ? other : kept;
    const behind = lead === kept ? other : kept;
    const isSecret =
      (behind.state === "WITHDRAWN" && lead.state !== "WITHDRAWN") ||
      (lead.collection.public && !behind.collection.public);
    const isUnchecked = !isApproved(behind) && (isApproved(lead) || (behind.state === "held" && lead.state !== "held"));
    if (isSecret || isUnchecked || (lead.filesPublic && !behind.filesPublic))
      for (const holding of this.holdingsOf(behind)) holding.closed = true;
    const own = this.holdingsOf(kept);
    for (const holding of this.holdingsOf(other)) {
      const same = own.find(({ file }) => file === holding.file);
      if (same) {
        same.closed &&= holding.closed;
        same.shut ||= holding.shut;
      } else holding.work = kept;
    }
    const { state, collection, filesPublic } = lead;
    if (collection !== kept.collection) kept.left.push(kept.collection);
    kept.mergedAt = ++this.#clock;
    this.#change(kept, { state, collection, filesPublic, shelf: isSecret ? lead.shelf : (kept.shelf ?? other.shelf) });
    other.mergedInto = kept;
  }

  /** A record that another collection depends on moves there, no more open than it was. */
  delete(collection: Collection): void {
    collection.deleted = true;
    for (const work of this.works.filter((one) => one.collection === collection && !one.mergedInto)) {
      const isMovedSince = (this.#times.get(work.decidedBy.collection) ?? 0) > work.mergedAt;
      const halves = isMovedSince ? [] : this.works.filter((one) => this.heirOf(one) === work);
      const depends = (other: Collection): boolean =>
        halves.some((half) => half.collection === other || half.left.includes(other)) ||
        this.holdingsOf(work).some(({ duplicateAt }) => (duplicateAt.get(other) ?? 0) > work.movedAt);
      const home = this.collections.find((other) => !other.deleted && depends(other));
      if (!home) continue;
      const staysPublic = collection.public && halves.some((half) => half.collection === home && isApproved(half));
      this.#change(work, { collection: home });
      work.decidedBy.collection = [];
      if (home.public && !collection.public) this.decide([work], "filesPublic", false, { insists: true });
      if (home.public && !staysPublic && work.state !== "WITHDRAWN")
        this.decide([work], "state", "held", { insists: true });
    }
  }

  purge(collection: Collection): void {
    this.redirects.push(...this.works.filter((work) => work.collection === collection && work.mergedInto));
    this.collections = this.collections.filter((one) => one !== collection);
    this.works = this.works.filter((work) => work.collection !== collection);
    this.holdings = this.holdings.filter(({ work }) => work.collection !== collection);
  }
}
