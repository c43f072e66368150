import { expect, onTestFinished, test, vi } from "vitest";
import { startLibrary } from "../../cli/library/running.ts";
import { createCollection } from "../../server/library/collections/collections.ts";
import { owner } from "../../server/library/core/caller.ts";
import { addRecordFile } from "../../server/library/files/add.ts";
import { createRecord } from "../../server/library/records/create.ts";
import { readSettings } from "../../server/settings.ts";
import { prepareDataFolder } from "../../server/storage/data-folder.ts";
import { HostedRecto } from "../testing/hosted.ts";
import { eventually } from "../testing/recto.ts";
import { withMigratedDatabase } from "../testing/setup/empty-database.ts";

test("an embargo that ended while the server was down reaches harvesters once it has started", async () => {
  const server = new HostedRecto({ RECTO_MEILISEARCH: "off" });
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2020-01-01"), shouldAdvanceTime: true });
  const folder = prepareDataFolder(withMigratedDatabase(server.data, {}));
  const { library, stop } = await startLibrary(readSettings(server.environment), folder);
  const admin = owner(library);
  await createCollection(admin, { slug: "theses", name: "Theses", public: true });
  const { id: recordId } = await createRecord(admin, "theses", [{ name: "title", values: [{ text: "Tides" }] }]);
  const bytes = [Buffer.from("A made-up thesis")];
  const { id } = await addRecordFile(admin, { recordId, name: "thesis.txt", bytes, until: "2020-06-01" });
  const { entry } = await library.db.publication.update({ where: { recordId }, data: { datestamp: new Date(0) } });
  expect(entry).toMatchObject({ closed: { access: "embargoed" } });
  await stop();
  vi.useRealTimers();

  await server.start();
  onTestFinished(() => server.stop());
  expect(await (await server.fetch(`/files/${id}`, {}, null)).text()).toBe("A made-up thesis");
  const news = async () => (await server.fetch("/oai?verb=ListRecords&metadataPrefix=oai_dc&from=2020-06-01")).text();
  await eventually(async () => (await news()).includes(recordId));
  expect(await news()).toMatch(/openAccess|open access/);
});
