// The process in which `HostedRecto` runs its servers. Node 20 cannot run TypeScript, hence plain JavaScript and `dist`.
import { takeFolder } from "../../../dist/cli/library/place.js";
import { startServer } from "../../../dist/cli/library/running.js";
import { setupPath } from "../../../dist/server/library/accounts/invitations.js";
import { readSettings } from "../../../dist/server/settings.js";
import { prepareDataFolder } from "../../../dist/server/storage/data-folder.js";
import { sharedPool } from "./shared-pool.js";

/** By data folder. */
const running = new Map();

const commands = {
  async start({ data, environment, port }) {
    const folder = prepareDataFolder(data);
    const lock = takeFolder(folder);
    const server = await startServer(readSettings(environment), folder, { host: "127.0.0.1", port });
    server.library.pool = sharedPool();
    server.library.backlogPool = sharedPool();
    running.set(data, { server, lock });
    const setup = await setupPath(server.library);
    if (setup) console.error(server.url + setup);
  },
  async stop({ data }) {
    const { server, lock } = running.get(data);
    running.delete(data);
    await server.stop();
    lock.release();
  },
};

process.on("message", ({ command, ...details }) =>
  commands[command](details).then(
    () => process.send({}),
    (error) => process.send({ failure: error.stack }),
  ),
);
process.on("disconnect", () => process.exit());
