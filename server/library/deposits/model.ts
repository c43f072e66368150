import { statedValue } from "../../../extraction/values/model.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import type { Examined } from "../files/admit.ts";
import type { RecordValues } from "../records/model/draft.ts";
import { defaultsOf } from "../records/model/resolve.ts";

/** Of one person's deposits that have not been approved. */
export const MOST_UNFINISHED = 20;
export const MOST_GIGABYTES = 10;
/** Of one deposit. */
export const MOST_FILES = 20;

export const WHOLE = {
  collection: true,
  user: { select: { name: true, email: true } },
  files: { orderBy: { id: "asc" } },
} as const;

export type Deposit = Prisma.DepositGetPayload<{ include: typeof WHOLE }>;

/** What a file turned out to be. `turn` is that of its title page, in the layout. */
export type Examination = Pick<Examined, "entry" | "reading"> & { turn?: number };

/** Null while the file waits to be read. */
export const examinationOf = ({ findings }: { findings: unknown }): Examination | null =>
  findings as Examination | null;

export const typedIn = ({ typed }: { typed: unknown }): RecordValues => typed as RecordValues;

/** Its depositor is working on it, and nobody else sees it. */
export const isPrivate = ({ state }: Pick<Deposit, "state">): boolean => state === "DRAFT" || state === "RETURNED";

export function readIn({ files: [main] }: Deposit): RecordValues {
  return (main && examinationOf(main)?.reading?.extraction.values) ?? {};
}

const NAMES_A_LICENCE = /creative ?commons|\bCC[ -]?(?:BY|0)/i;

/** What was read, without those rights that would contradict the licence of the deposit. */
function readUnder(read: RecordValues, licence: string | undefined): RecordValues {
  if (!read.rights || licence === read.licence?.[0]?.text) return read;
  return { ...read, rights: read.rights.filter(({ text }) => !NAMES_A_LICENCE.test(text)) };
}

/** Whether a person gave a field. An approved deposit has all its values among the typed, each with its origin. */
export function isTyped(deposit: Deposit, name: string): boolean {
  return typedIn(deposit)[name]?.every(({ origin }) => origin.person !== undefined) ?? false;
}

/** What the form shows. A reading is never written among what was typed, so it cannot overwrite that however late it comes. */
export function valuesIn(deposit: Deposit): RecordValues {
  if (deposit.state === "APPROVED") return typedIn(deposit);
  const defaults = Object.entries(defaultsOf(deposit.collection)).map(([name, texts]) => [
    name,
    texts.map((text) => statedValue(text, "the collection's default")),
  ]);
  const filled = (read: RecordValues): RecordValues => ({
    // So that rights which were left out are approved as empty, and no reading brings them back.
    ...(readIn(deposit).rights?.length ? { rights: [] } : {}),
    ...Object.fromEntries([...defaults, ...Object.entries(read).filter(([, values]) => values?.length)]),
    ...typedIn(deposit),
  });
  const read = readIn(deposit);
  return filled(readUnder(read, filled(read).licence?.[0]?.text));
}

export const titleOf = (deposit: Deposit): string =>
  valuesIn(deposit).title?.[0]?.text ?? deposit.files[0]?.name ?? "Untitled";
