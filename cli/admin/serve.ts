import { InputError } from "../../extraction/input-error.ts";
import { writeWhole } from "../../server/storage/data-folder.ts";
import { watchArguments, watchBeside } from "../import/watch/beside-server.ts";
import { interruption, npmEnding } from "../library/ending.ts";
import { holdFolder, locateLibrary, type ServerNote } from "../library/place.ts";
import { startLibrary, startServer } from "../library/running.ts";

export async function serve(options: { data?: string; port: string; host: string }): Promise<void> {
  const port = Number(options.port);
  if (!/^\d+$/.test(options.port) || port > 65_535)
    throw new InputError("BAD_SETTING", `The port must be a number from 0 to 65535, not "${options.port}".`);
  const { settings, folder } = locateLibrary(options);
  const watching = watchArguments(process.env, folder.root);
  await holdFolder(folder);
  const interrupted = Promise.race([interruption(), npmEnding()]);
  const { library, url, note, stop } = await startServer(settings, folder, { host: options.host, port });
  const setup = await (await import("../../server/library/accounts/invitations.ts")).setupPath(library);
  console.log(`Recto is running at ${url}`);
  if (setup) console.log(`Create the first admin at ${settings.publicUrl ?? url}${setup}`);
  const watcher = watching && watchBeside(note, watching);
  await interrupted;
  await watcher?.stop();
  await stop();
  // Next.js keeps timers of its own.
  process.exit();
}

export async function work(options: { data?: string }): Promise<void> {
  const { settings, folder } = locateLibrary(options);
  if (!settings.databaseUrl || !settings.bucket || settings.meilisearch === "private") {
    throw new InputError(
      "BAD_SETTING",
      "A worker shares a library with its servers, and so needs DATABASE_URL, MEILI_URL and S3_URL.",
    );
  }
  await holdFolder(folder);
  writeWhole(folder.serverNote, { url: "", token: "", temporary: false } satisfies ServerNote);
  const interrupted = Promise.race([interruption(), npmEnding()]);
  const { stop } = await startLibrary(settings, folder);
  console.log("Recto is working.");
  await interrupted;
  await stop();
  process.exit();
}
