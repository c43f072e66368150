import { startDuePurges } from "../server/library/collections/purge.ts";
import { sweepStorage } from "../server/library/collections/sweep.ts";
import { liftEmbargoes } from "../server/library/files/embargoes.ts";
import { startDueHarvests } from "../server/library/harvesting/harvests.ts";
import { startDuePackages } from "../server/library/intake/catalogues/step.ts";
import type { Library } from "../server/library/library.ts";
import { startDueMail } from "../server/library/mail/deliver.ts";
import { refreshWords } from "../server/library/search/database/refresh.ts";
import { repeat } from "../server/repeat.ts";
import { catalogue } from "./catalogue.ts";
import { change } from "./change.ts";
import { classify } from "./classify.ts";
import { cover } from "./cover.ts";
import { examine } from "./examine.ts";
import { extract } from "./extract.ts";
import { fetch } from "./fetch.ts";
import { harvest } from "./harvest.ts";
import { index, passages } from "./index.ts";
import { mail } from "./mail.ts";
import { place } from "./place.ts";
import { publish } from "./publish.ts";
import { purge } from "./purge.ts";
import { read } from "./read.ts";
import { rearrange } from "./rearrange.ts";
import { refield } from "./refield.ts";
import { reread } from "./reread.ts";
import { Runner } from "./runner.ts";
import { teach } from "./teach.ts";
import { text } from "./text.ts";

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
