import { startDuePurges } from "../server/library/collections/purge.ts";
import { sweepStorage } from "../server/library/collections/sweep.ts";
import type { Library } from "../server/library/core/library.ts";
import { startDueHarvests } from "../server/library/exchange/harvesting/schedule.ts";
import { liftEmbargoes } from "../server/library/files/embargoes.ts";
import { startDuePackages } from "../server/library/intake/catalogues/step.ts";
import { startDueMail } from "../server/library/mail/deliver.ts";
import { refreshWords } from "../server/library/search/database/refresh.ts";
import { repeat } from "../server/repeat.ts";
import { catalogue } from "./jobs/catalogue.ts";
import { change } from "./jobs/change.ts";
import { classify } from "./jobs/classify.ts";
import { cover } from "./jobs/cover.ts";
import { examine } from "./jobs/examine.ts";
import { extract } from "./jobs/extract.ts";
import { fetch } from "./jobs/fetch.ts";
import { harvest } from "./jobs/harvest.ts";
import { index, passages } from "./jobs/index.ts";
import { mail } from "./jobs/mail.ts";
import { place } from "./jobs/place.ts";
import { publish } from "./jobs/publish.ts";
import { purge } from "./jobs/purge.ts";
import { read } from "./jobs/read.ts";
import { rearrange } from "./jobs/rearrange.ts";
import { refield } from "./jobs/refield.ts";
import { reread } from "./jobs/reread.ts";
import { teach } from "./jobs/teach.ts";
import { text } from "./jobs/text.ts";
import { Runner } from "./runner.ts";

const SCHEDULE_MS = 60_000;
const MAIL_MS = 3000;
const REFRESH_MS = 3000;

export function startWorkers(library: Library): { stop(): Promise<void> } {
  const runner = new Runner(library, [
    read,
    classify,
    extract,
    teach,
    reread,
    rearrange,
    catalogue,
    place,
    fetch,
    harvest,
    change,
    publish,
    refield,
    purge,
    examine,
    mail,
    index,
    cover,
    text,
    passages,
  ]);
  const chores = [startDueHarvests, startDuePackages, startDuePurges, sweepStorage].map((chore) =>
    repeat(SCHEDULE_MS, library.log, () => chore(library)),
  );
  // At once too, for the embargoes that ended while the server was down.
  chores.push(repeat(SCHEDULE_MS, library.log, () => liftEmbargoes(library), { firstPauseMs: 0 }));
  chores.push(repeat(REFRESH_MS, library.log, () => refreshWords(library)));
  chores.push(repeat(MAIL_MS, library.log, () => startDueMail(library)));
  return { stop: async () => void (await Promise.all([runner, ...chores].map((part) => part.stop()))) };
}
