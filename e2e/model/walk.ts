import { strictEqual } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { type Random, seededRandom } from "../../samples/random.ts";
import { reports } from "../testing/made-up/reports.ts";
import { type Answer, eventually, type Recto } from "../testing/recto.ts";
import { compare } from "./compare.ts";
import { type Decision, type Collection, type Work, Model, type Parts } from "./model.ts";

export interface Course {
  seed: number;
  rounds: number;
  /** Of every so many rounds, one has a kill. */
  killEvery: number;
}

/** More than one batch of a bulk change. */
const TYPED_RECORDS = 60;
const FILES = 4;
const COLLECTIONS = 3;
const STATES = ["APPROVED", "APPROVED", "held", "WITHDRAWN"] as const;

const ACCESSES = ["OPEN", "OPEN", "OPEN", "MEMBERS", "EMBARGOED"] as const;

const decisionFor = (state: Parts["state"]): string => (state === "held" ? "NEEDS_REVIEW" : state);

/** Does random things to a library and to the model alike. */
class Walk {
  readonly model = new Model();
  readonly documentIds = new Map<string, string>();
  /** What was asked, for whoever has to understand a failure. */
  readonly diary: string[] = [];
  readonly #server: Recto;
  readonly #random: Random;
  readonly #files = new Map<string, Uint8Array>();
  #undoable: { id: string; act: Decision }[] = [];
  #made = 0;

  constructor(server: Recto, random: Random) {
    this.#server = server;
    this.#random = random;
  }

  async prepare(): Promise<void> {
    for (const report of reports(FILES)) this.#files.set(report.name, await report.pdf());
    await this.replenish();
  }

  /** Makes up for what was merged or removed. */
  async replenish(): Promise<void> {
    while (this.model.collections.length < COLLECTIONS) {
      const slug = `shelf-${this.#made}`;
      this.#made++;
      const collection = { slug, public: this.#made % 3 !== 0, deleted: false };
      // No record has rights, so none is accepted on confidence, whatever the reader makes of it.
      await this.#ask(
        `createCollection(slug: "${collection.slug}", input: { name: "${collection.slug}", public: ${collection.public}, requiredFields: ["rights"] }) { slug }`,
      );
      this.model.collections.push(collection);
    }
    while (this.model.works.filter(({ mergedInto }) => !mergedInto).length < TYPED_RECORDS) {
      const collection = this.#anyCollection();
      this.model.add(
        await this.#server.create(collection.slug, { title: [`Work ${this.#made++}`] }),
        collection,
        "APPROVED",
      );
    }
  }

  /** Begins a round on a settled library, so what it changes is known and can be undone. Gives what to do once it has settled. */
  async open(): Promise<(() => Promise<void>) | undefined> {
    const roll = this.#random.whole(0, 9);
    if (roll < 3) return this.#import();
    if (roll < 5) return this.#deleteOrRestore().then(() => async () => {});
    const act = await this.#random.pick([this.#edit, this.#bulk, this.#bulk]).call(this);
    const { nodes } = await this.#server.ask("{ changeSets(first: 1) { nodes { id } } }");
    if (act.length > 0) this.#undoable.push({ id: nodes[0].id, act });
    return undefined;
  }

  /** One more act, while the earlier ones may still be under way. */
  async goOn(): Promise<void> {
    const acts = [
      this.#edit,
      this.#edit,
      this.#bulk,
      this.#bulk,
      this.#undo,
      this.#undo,
      this.#merge,
      this.#publish,
      this.#access,
    ];
    if (this.model.standing.length > 1) await this.#random.pick<() => Promise<unknown>>(acts).call(this);
  }

  #ask(mutation: string): Promise<Answer> {
    this.diary.push(mutation);
    return this.#server.ask(`mutation { ${mutation} }`);
  }

  #anyCollection(): Collection {
    return this.#random.pick(this.model.collections.filter(({ deleted }) => !deleted));
  }

  /** Records with files are few, and matter most. */
  #anyWork(): Work {
    const { standing } = this.model;
    const withFiles = standing.filter((work) => this.model.holdingsOf(work).length > 0);
    return this.#random.pick(withFiles.length > 0 && this.#random.whole(0, 2) > 0 ? withFiles : standing);
  }

  async #edit(): Promise<Decision> {
    if (this.model.standing.length === 0) return [];
    const work = this.#anyWork();
    const always = { insists: true };
    const edit = (what: string): Promise<unknown> => this.#ask(`editRecord(id: "${work.id}", ${what}) { id }`);
    const roll = this.#random.whole(0, 3);
    if (roll === 0) {
      const shelf = `S${this.#random.whole(1, 3)}`;
      await edit(`fields: [{ name: "Shelf", values: [{ text: "${shelf}" }] }]`);
      return this.model.decide([work], "shelf", shelf, always);
    }
    if (roll === 1) {
      const opens = !work.filesPublic;
      await edit(`filesPublic: ${opens}`);
      return this.model.decide(opens ? [work] : this.model.sharingWith(work), "filesPublic", opens, always);
    }
    const state = this.#random.pick(STATES);
    await edit(`state: ${decisionFor(state)}`);
    return this.model.decide([work], "state", state, always);
  }

  async #access(): Promise<void> {
    const { holdings, standing } = this.model;
    const held = holdings.filter(({ work }) => standing.includes(work));
    if (held.length === 0) return;
    const holding = this.#random.pick(held);
    const access = this.#random.pick(ACCESSES);
    const file = `recordId: "${holding.work.id}", id: "${this.documentIds.get(holding.file)}"`;
    const until = access === "EMBARGOED" ? 'until: "2999-01-01"' : "";
    await this.#ask(`editFile(${file}, access: ${access} ${until}) { id }`);
    this.model.setAccess(holding, access);
  }

  async #bulk(): Promise<Decision> {
    const share = this.#random.pick([0.3, 1]);
    const works = this.model.standing.filter(() => this.#random.between(0, 1) < share);
    if (works.length === 0) return [];
    const selection = `selection: { ids: ${JSON.stringify(works.map(({ id }) => id))} }`;
    const operate = (what: string): Promise<unknown> =>
      this.#ask(`applyOperation(operation: { ${what} }, ${selection}) { id }`);
    const roll = this.#random.whole(0, 3);
    if (roll === 0) {
      const shelf = `S${this.#random.whole(1, 3)}`;
      await operate(`kind: SET, field: "Shelf", values: ["${shelf}"]`);
      return this.model.decide(works, "shelf", shelf, { insists: false });
    }
    if (roll === 1) {
      const collection = this.#anyCollection();
      await operate(`kind: MOVE, collection: "${collection.slug}"`);
      return this.model.decide(works, "collection", collection, { insists: false });
    }
    const state = this.#random.pick(STATES);
    await this.#ask(`decideRecords(state: ${decisionFor(state)}, ${selection}) { id }`);
    return this.model.decide(works, "state", state, { insists: state !== "APPROVED" });
  }

  async #undo(): Promise<void> {
    if (this.#undoable.length === 0) return;
    const { id, act } = this.#random.pick(this.#undoable.slice(-3));
    await eventually(async () => (await this.#server.ask(`{ changeSet(id: "${id}") { done } }`)).done);
    // The model undoes it all the same, so a refusal that withheld anything shows as a difference.
    await this.#ask(`undo(id: "${id}") { id }`).catch((error: Error) => {
      if (!/^CONFLICT.*undone already/.test(error.message)) throw error;
    });
    this.model.undo(act);
  }

  async #merge(): Promise<void> {
    const kept = this.#anyWork();
    const other = this.#anyWork();
    if (kept === other) return;
    const { history } = await this.#ask(
      `mergeRecords(keep: "${kept.id}", other: "${other.id}") { history { changeSet { id } } }`,
    );
    if (this.#random.whole(0, 2) === 0) {
      await this.#ask(`undo(id: "${history[0].changeSet.id}") { id }`);
      return;
    }
    const before: Parts = { ...kept };
    this.model.merge(kept, other);
    for (const part of ["state", "collection", "filesPublic", "shelf"] as const)
      if (kept[part] !== before[part]) kept.decidedBy[part] = [];
  }

  async #publish(): Promise<void> {
    const collection = this.#anyCollection();
    const update = `updateCollection(slug: "${collection.slug}", input: { public: ${!collection.public} }) { slug }`;
    await this.#ask(update);
    if (this.#random.whole(0, 1) === 0) {
      collection.public = !collection.public;
      return;
    }
    const { nodes } = await this.#server.ask("{ changeSets(first: 1) { nodes { id } } }");
    await this.#ask(`undo(id: "${nodes[0].id}") { id }`);
  }

  async #import(): Promise<() => Promise<void>> {
    const collection = this.#anyCollection();
    const files = [...this.#files].filter(() => this.#random.whole(0, 2) > 0);
    this.diary.push(`import ${files.map(([name]) => name).join()} into ${collection.slug}`);
    const id = await this.#server.upload(collection.slug, Object.fromEntries(files));
    return async () => {
      const { items } = await this.#server.ask(`{ import(id: "${id}") { items { nodes { path outcome recordId } } } }`);
      strictEqual(items.nodes.length, files.length);
      for (const { path, outcome, recordId } of items.nodes) {
        const home = this.model.homeOf(path, collection);
        strictEqual(`${path} ${outcome}`, `${path} ${home ? "DUPLICATE" : "NEEDS_REVIEW"}`);
        if (home) {
          this.model.receiveAgain(home, collection);
          continue;
        }
        this.model.receive(path, collection, recordId);
        this.documentIds.set(
          path,
          (await this.#server.ask(`{ record(id: "${recordId}") { document { id } } }`)).document.id,
        );
      }
    };
  }

  async #deleteOrRestore(): Promise<void> {
    const deleted = this.model.collections.find((collection) => collection.deleted);
    if (!deleted) {
      const collection = this.#anyCollection();
      // Whatever is under way by then still reaches its records.
      await this.#bulk();
      await this.#ask(`deleteCollection(slug: "${collection.slug}")`);
      this.model.delete(collection);
      return;
    }
    const [{ id }] = await this.#server.ask("{ deletedCollections { id } }");
    const restores = this.#random.whole(0, 2) > 0;
    await this.#ask(restores ? `restoreCollection(id: "${id}") { slug }` : `purgeCollection(id: "${id}")`);
    if (restores) deleted.deleted = false;
    else this.model.purge(deleted);
  }
}

/** Kills the server or its embedded database, and waits until the library answers again. Notes which in `diary`. */
async function kill(server: Recto, random: Random, diary: string[]): Promise<void> {
  await sleep(random.whole(0, 60));
  const databaseOf = (): number | undefined =>
    server.processes().find(({ command }) => /embedded\/child/.test(command))?.pid;
  const database = random.whole(0, 2) > 0 ? databaseOf() : undefined;
  diary.push(`a kill of the ${database === undefined ? "server" : "database"}`);
  if (database === undefined) {
    await server.stop("SIGKILL");
    await server.start();
    return;
  }
  process.kill(database, "SIGKILL");
  await eventually(async () => (databaseOf() ?? database) !== database);
  await eventually(() => server.ask("{ status { pending } }").catch(() => undefined));
}

/** Holds a library to the model after every round of random acts. Gives how many acts and kills there were. */
export async function walk(
  server: Recto,
  { seed, rounds, killEvery }: Course,
): Promise<{ acts: number; kills: number }> {
  const random = seededRandom(seed);
  const own = new Walk(server, random);
  let kills = 0;
  await own.prepare();
  for (let round = 1; round <= rounds; round++) {
    const start = own.diary.length;
    try {
      const finish = await own.open();
      const more = finish ? 0 : random.whole(2, 6);
      const killAt = round % killEvery === 0 ? random.whole(0, more) : -1;
      for (let step = 0; step <= more; step++) {
        if (step > 0) await own.goOn();
        if (step !== killAt) continue;
        await kill(server, random, own.diary);
        kills++;
      }
      await server.settled();
      await finish?.();
      await compare(server, own.model, own.documentIds);
      await own.replenish();
    } catch (cause) {
      const acts = own.diary.slice(start).map((line) => line.slice(0, 150));
      throw new Error(`Round ${round} of seed ${seed} left the model:\n${acts.join("\n")}`, { cause });
    }
  }
  return { acts: own.diary.length - kills, kills };
}
