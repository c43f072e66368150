import { uniq } from "es-toolkit";
import { isWebAddress, looksLikeFile } from "../../../../extraction/catalogues/fields/linked.ts";
import type { Omission } from "../../../../extraction/omission.ts";
import { storableText } from "../../../database/storable.ts";
import type { Whereabouts } from "../../../formats/harvested/whereabouts.ts";
import type { Harvest } from "../../../generated/prisma/client.ts";
import type { Transaction } from "../../core/library.ts";
import { NOT_OPEN, queueLinkedFiles } from "../../intake/imports/linked-files.ts";

const ELSEWHERE = {
  code: "OTHER_SITE",
  reason: "It is at another site than the repository, such as a publisher's, which may not let everyone have it.",
};
const RESOLVER = "hdl.handle.net";
const LONGEST_ADDRESS = 2000;

/** A repository's pages, files and OAI-PMH are often on hosts side by side. A name such as "ac.uk" is nobody's. */
function siteOf(address: string): string {
  const { hostname } = new URL(address);
  const labels = /\.(?:ac|co|com|edu|gov|org|net)\.[a-z]{2}$/.test(hostname) ? 3 : 2;
  return /^[\d.]+$/.test(hostname) ? hostname : hostname.split(".").slice(-labels).join(".");
}

const isUsable = (link: string): boolean => isWebAddress(link) && link.length <= LONGEST_ADDRESS && URL.canParse(link);

/** The PDFs that an item names, or else the page that may name one. */
function planFetches(repository: string, item: Whereabouts): { urls: string[]; omissions: Omission[] } {
  const isAtHome = (link: string): boolean => siteOf(link) === siteOf(repository);
  const pdfs = uniq(item.files).filter((link) => isUsable(link) && (!looksLikeFile(link) || /\.pdf\b/i.test(link)));
  const pages = item.pages.filter(isUsable);
  const page = pages.find(isAtHome) ?? pages.find((link) => new URL(link).hostname === RESOLVER);
  const wanted = pdfs.some(isAtHome) || !page || item.closedFiles.length > 0 ? pdfs.filter(isAtHome) : [page];
  const closed = wanted.filter((link) => item.isClosed || item.closedFiles.includes(link));
  return {
    urls: wanted.filter((link) => !closed.includes(link)),
    omissions: [
      ...closed.map((path) => ({ path, ...NOT_OPEN })),
      ...pdfs.filter((link) => !isAtHome(link)).map((path) => ({ path, ...ELSEWHERE })),
    ],
  };
}

async function importOf({ db }: Transaction, { id, collectionId, url }: Harvest): Promise<string> {
  const known = (await db.harvest.findUnique({ where: { id } }))?.importId;
  if (known) return known;
  const made = await db.import.create({ data: { collectionId, actor: `The harvest of ${new URL(url).host}` } });
  await db.harvest.updateMany({ where: { id }, data: { importId: made.id } });
  return made.id;
}

/** Has the files of some items fetched, in the harvest's own import, which also lists those that are passed over. */
export async function fetchFilesOf(
  tx: Transaction,
  harvest: Harvest,
  items: { recordId: string; whereabouts: Whereabouts }[],
): Promise<void> {
  const plans = items.map(({ recordId, whereabouts }) => ({ recordId, ...planFetches(harvest.url, whereabouts) }));
  if (plans.every(({ urls, omissions }) => urls.length + omissions.length === 0)) return;
  const importId = await importOf(tx, harvest);
  const omitted = plans.flatMap(({ omissions }) => omissions.map((one) => ({ ...one, path: storableText(one.path) })));
  const paths = [...omitted.map(({ path }) => path), ...plans.flatMap(({ urls }) => urls.map(storableText))];
  await tx.db.omission.deleteMany({ where: { importId, path: { in: paths } } });
  await tx.db.omission.createMany({ data: omitted.map((omission) => ({ ...omission, importId })) });
  await queueLinkedFiles(tx, importId, plans);
}
