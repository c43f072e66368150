import { isNonEmpty, type NonEmpty } from "../../../../common/non-empty.ts";
import { InputError } from "../../../../extraction/input-error.ts";
import { type Harvest, Prisma } from "../../../generated/prisma/client.ts";
import { askRepository, type Reply } from "../../../oai/client.ts";
import { ulid } from "../../core/ids.ts";
import { type Library, transaction } from "../../core/library.ts";
import { failureOf } from "../../intake/imports/outcomes.ts";
import { DUBLIN_CORE, type Pass, passesFor } from "./passes.ts";
import { storeItems } from "./store.ts";

/** Where a run has got to. It outlasts a failure, so the next run goes on from there. */
interface RunProgress {
  /** The repository's time when the run began. */
  began: string;
  /** Marks the items that it has read in a richer format. */
  id?: string;
  from?: string;
  /** Those that are left, once the repository has said which formats it has. */
  passes?: NonEmpty<Pass>;
  token?: string;
  /** The richer format broke off, so the next run covers the same time again. */
  isPartial?: true;
  /** How often in a row it was told to wait, and how often it had to start again. */
  waits: number;
  restarts: number;
}

/** What follows a request: more of the run, at once or after some seconds, or its end. */
interface NextStep {
  progress: RunProgress;
  received?: number;
  startAfter?: number;
  isLast?: true;
}

const MOST_WAITS = 20;
/** One record that a repository cannot put into a richer format may fail its whole page, however often that is asked for. */
const MOST_WAITS_FOR_RICHER = 2;
/** Waits double until they are the usual one. A repository may ask for another, up to the longest. */
const WAIT_SECONDS = { usual: 40, longest: 3600 };
const MOST_RESTARTS = 3;

const failed = (message: string): InputError => new InputError("HARVEST_FAILED", message);

/** Takes one page of a repository's list, and queues the next. */
export async function harvestNextPage(library: Library, harvestId: string): Promise<void> {
  const harvest = await library.db.harvest.findFirst({ where: { id: harvestId, running: true } });
  if (!harvest) return;
  const known = (harvest.progress as RunProgress | null) ?? { began: "", id: ulid(), waits: 0, restarts: 0 };
  const passes: RunProgress["passes"] = known.passes ?? (harvest.format === "oai_dc" ? [DUBLIN_CORE] : undefined);
  const next = await stepOrFallBack(library, harvest, { ...known, passes });
  const { progress, received = 0, startAfter = 0, isLast } = next;
  const since = progress.isPartial ? undefined : progress.began;
  const data = isLast ? { progress: Prisma.DbNull, running: false, since } : { progress: progress as object };
  await transaction(library, async (tx) => {
    // If an admin has changed these meanwhile, the run has been started anew.
    const where = { id: harvestId, format: harvest.format, fetchFiles: harvest.fetchFiles };
    await tx.db.harvest.updateMany({ where, data: { ...data, received: { increment: received } } });
    if (!isLast) await tx.enqueue("harvest", [{ harvestId }], { startAfter });
  });
}

/** Whether the run can do without what it is about to ask. */
const canFallBack = ({ format }: Harvest, { began, passes }: RunProgress): boolean =>
  began !== "" && (passes ? passes.length > 1 : format === "best");

async function stepOrFallBack(library: Library, harvest: Harvest, progress: RunProgress): Promise<NextStep> {
  try {
    return await step(library, harvest, progress);
  } catch (error) {
    if (!(error instanceof InputError) || !canFallBack(harvest, progress)) throw error;
    library.log.warn({ url: harvest.url, reason: error.message }, "A harvest goes on in Dublin Core");
    const isPartial = progress.passes !== undefined || progress.waits > 0 || undefined;
    return { progress: { ...progress, passes: [DUBLIN_CORE], token: undefined, waits: 0, restarts: 0, isPartial } };
  }
}

function nextReply(
  library: Library,
  { url, set }: Harvest,
  { began, passes, token, from }: RunProgress,
): Promise<Reply> {
  if (began === "") return askRepository(library, url, { verb: "Identify" });
  if (!passes) return askRepository(library, url, { verb: "ListMetadataFormats" });
  const { prefix, format } = passes[0];
  const query = token ? { resumptionToken: token } : { metadataPrefix: prefix, from, set: set || undefined };
  return askRepository(library, url, { verb: "ListRecords", ...query }, format);
}

async function step(library: Library, harvest: Harvest, progress: RunProgress): Promise<NextStep> {
  const reply = await nextReply(library, harvest, progress);
  if ("failure" in reply) {
    const { message, waitSeconds } = reply.failure;
    const most = waitSeconds === undefined && canFallBack(harvest, progress) ? MOST_WAITS_FOR_RICHER : MOST_WAITS;
    if (progress.waits >= most) throw failed(`The repository stays unavailable. ${message}`);
    const seconds = waitSeconds ?? Math.min(WAIT_SECONDS.usual, 2 ** progress.waits);
    const startAfter = Math.min(WAIT_SECONDS.longest, Math.max(1, seconds));
    return { progress: { ...progress, waits: progress.waits + 1 }, startAfter };
  }
  const answered = { ...progress, waits: 0 };
  if (progress.began === "") {
    const from = harvest.since?.slice(0, reply.bySecond ? 20 : 10);
    return { progress: { ...answered, began: reply.responseDate, from } };
  }
  if (!progress.passes) return { progress: { ...answered, passes: passesFor(harvest.format, reply.formats) } };

  // Tokens expire. Starting again is safe, since a record that comes twice changes nothing.
  if (reply.error?.code === "badResumptionToken" && progress.restarts < MOST_RESTARTS)
    return { progress: { ...progress, token: undefined, restarts: progress.restarts + 1 } };
  if (reply.error && reply.error.code !== "noRecordsMatch")
    throw failed(`The repository answered ${reply.error.code}: ${reply.error.message}`);
  if (reply.token && reply.token === progress.token && reply.records.length === 0)
    throw failed("The repository gives the same empty page again and again.");

  const [pass, ...later] = progress.passes;
  const run = { harvest, id: progress.id ?? "", format: pass.format, isLastPass: later.length === 0 };
  const received = await storeItems(library, run, reply.records);
  if (reply.token) return { progress: { ...answered, token: reply.token }, received };
  if (!isNonEmpty(later)) return { progress, received, isLast: true };
  return { progress: { ...answered, passes: later, token: undefined, restarts: 0 }, received };
}

export async function failHarvest(library: Library, id: string, error: unknown): Promise<void> {
  const { failure } = failureOf(library, error);
  await transaction(
    library,
    ({ db }) =>
      db.$executeRaw`UPDATE "Harvest" SET running = false, failure = ${failure}, progress = progress || '{"waits": 0, "restarts": 0}' WHERE id = ${id}`,
  );
}
