// The process that holds PGlite, so that a long statement never stalls the server's event loop.
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { messageOf } from "../../../extraction/input-error.ts";
import { compileSparingly, compileWasmSparingly } from "../../../extraction/pool/v8-flags.ts";
import { waitForLock } from "../../storage/lock.ts";
import { openPglite } from "./open-pglite.ts";

compileWasmSparingly();
compileSparingly();

const [folder = "", socket = ""] = process.argv.slice(2);
const orphaned = new Promise((resolve) => (process.connected ? process.once("disconnect", resolve) : resolve(null)));

try {
  // PGlite has no lock of its own, and the child of a killed server may still be closing.
  await waitForLock(`${folder}.lock`);
  const db = await openPglite(folder);
  rmSync(socket, { force: true });
  // The pool has one connection, but reconnects after an SQL error before the old one is gone.
  const server = new PGLiteSocketServer({ db, path: socket, maxConnections: 8 });
  await server.start();
  if (process.connected) process.send?.("ready");

  await orphaned;
  await server.stop();
  await db.close();
  rmSync(dirname(socket), { recursive: true, force: true });
  process.exit(0);
} catch (error) {
  process.send?.({ failed: messageOf(error) }, () => process.exit(1));
}
