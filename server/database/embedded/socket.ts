import type { Server, Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";

/**
 * PGlite sends each message of an answer by itself, and each wakes the other process. A small statement has five. The
 * socket server answers in the event loop's next turn, so the socket is held until then and sends them as one.
 */
function answerInOnePiece(socket: Socket): void {
  socket.on("data", () => {
    socket.cork();
    setImmediate(() => socket.uncork());
  });
}

/** Lets PostgreSQL's clients reach a database through a Unix socket. */
export async function serveOnSocket(db: PGlite, path: string): Promise<PGLiteSocketServer> {
  // The pool has one connection, but reconnects after an SQL error before the old one is gone.
  const sockets = new PGLiteSocketServer({ db, path, maxConnections: 8 });
  await sockets.start();
  // It offers no other way to its connections, and begins to listen to each in the next turn. Its version is pinned.
  const { server } = sockets as unknown as { server: Server };
  server.on("connection", (socket) => setImmediate(answerInOnePiece, socket));
  return sockets;
}
