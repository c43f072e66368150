import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "../../extraction/input-error.ts";
import { collectGarbageEarly, compileSparingly } from "../../extraction/pool/v8-flags.ts";
import { newSecret } from "../../server/auth/secrets.ts";
import { connect } from "../../server/database/connect.ts";
import type { Site } from "../../server/http/app.ts";
import type { Library } from "../../server/library/core/library.ts";
import { createLog } from "../../server/log.ts";
import type { Settings } from "../../server/settings.ts";
import { type DataFolder, systemMessage, writeWhole } from "../../server/storage/data-folder.ts";
import type { ServerNote } from "./place.ts";

/** Requests that are under way get this long to finish when the server stops. */
const GRACE_MS = 5000;

/** A request of which nothing more has come for this long is ended. */
const STALL_MS = 120_000;

/** Nothing is lost by ending at any moment, so a stop that takes longer than this is cut short. */
const STOP_LIMIT_MS = 30_000;

export interface Running {
  library: Library;
  stop(): Promise<void>;
}

/** Opens a library and starts its jobs. The folder's lock must be held. */
export async function startLibrary(settings: Settings, folder: DataFolder): Promise<Running> {
  collectGarbageEarly();
  compileSparingly();
  const log = createLog(settings.logLevel);
  // The database starts in its own process while this one loads the rest.
  const connecting = connect({ url: settings.databaseUrl, folder: folder.database }, log);
  const [connection, { openLibrary }, { startWorkers }] = await Promise.all([
    connecting,
    import("../../server/library/core/open.ts"),
    import("../../workers/start.ts"),
  ]);
  const library = await openLibrary({ settings, folder, connection, log }).catch(async (error: unknown) => {
    await connection.close();
    throw error;
  });
  const workers = await startWorkers(library);
  return {
    library,
    async stop() {
      const deadline = setTimeout(() => {
        log.warn("Recto did not stop in good order. Unfinished work resumes at the next start");
        process.exit(1);
      }, STOP_LIMIT_MS);
      await workers.stop();
      await library.close();
      await connection.close();
      clearTimeout(deadline);
    },
  };
}

interface Listening {
  host: string;
  port: number;
  temporary?: boolean;
  onLease?: Site["onLease"];
}

/** As `startLibrary`, and serves it. */
export async function startServer(
  settings: Settings,
  folder: DataFolder,
  { host, port, temporary = false, onLease }: Listening,
): Promise<Running & { url: string; note: ServerNote }> {
  let handle: RequestListener = (_request, response) => {
    response.writeHead(503, { "Retry-After": "1" }).end("Recto is starting.\n");
  };
  // An upload of gigabytes may take any time, as long as it does not stall. Its answer may be silent for long.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: STALL_MS, keepAliveTimeout: 65_000 },
    (request, response) => {
      request.setTimeout(STALL_MS);
      response.on("timeout", () => {
        if (!request.complete) request.destroy();
      });
      handle(request, response);
    },
  );
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new InputError(
      "PORT",
      `Cannot listen on ${host}, port ${port}: ${systemMessage(error)}. Choose another with --port.`,
    );
  });
  const reached = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  const note: ServerNote = {
    url: `http://${reached}:${(server.address() as AddressInfo).port}`,
    token: newSecret("recto_"),
    temporary,
  };
  let running: Running | undefined;
  try {
    const starting = startLibrary(settings, folder);
    const [started, { createApp }] = await Promise.all([starting, import("../../server/http/app.ts")]);
    running = started;
    handle = await createApp(started.library, { url: note.url, ownerToken: note.token, onLease });
  } catch (error) {
    await Promise.all([close(server), running?.stop()]);
    throw error;
  }
  writeWhole(folder.serverNote, note);
  const { library, stop } = running;
  return {
    library,
    url: note.url,
    note,
    async stop() {
      rmSync(folder.serverNote, { force: true });
      await close(server);
      await stop();
    },
  };
}

async function close(server: Server): Promise<void> {
  const impatient = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  await new Promise((resolve) => server.close(resolve));
  clearTimeout(impatient);
  clearInterval(idle);
}
