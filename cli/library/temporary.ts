// The server that a command starts when none is running. It ends when the last command lets go of it.
import { messageOf } from "../../extraction/input-error.ts";
import { interruption } from "./ending.ts";
import { locateLibrary, takeFolder } from "./place.ts";
import { startServer } from "./running.ts";

try {
  const { settings, folder } = locateLibrary({ data: process.argv[2] });
  // Without the lock, another command was quicker, and its server will do.
  if (takeFolder(folder)) {
    let leases = 0;
    let release = (): void => {};
    const unused = new Promise<void>((resolve) => {
      release = () => {
        leases--;
        if (leases === 0) resolve();
      };
    });
    const onLease = (): (() => void) => {
      leases++;
      return release;
    };
    // The command that started it holds it from the first moment, for as long as it lives.
    if (process.connected) process.once("disconnect", onLease());
    const interrupted = interruption();
    const server = await startServer(settings, folder, { host: "127.0.0.1", port: 0, temporary: true, onLease });
    if (process.connected) process.send?.({}, () => {});
    if (leases > 0) await Promise.race([unused, interrupted]);
    await server.stop();
  }
} catch (error) {
  await new Promise((resolve) =>
    process.connected ? process.send?.({ error: messageOf(error) }, resolve) : resolve(null),
  );
}
process.exit();
