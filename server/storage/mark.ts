import { randomUUID } from "node:crypto";
import { InputError } from "../../extraction/input-error.ts";
import type { Connection } from "../database/connect.ts";
import { exclusively } from "../database/exclusively.ts";
import type { Storage } from "./storage.ts";

const KEY = "library-mark";

/** Refuses storage that is not the database's own. Its jobs would fail every file, and uploads would go astray. */
export function checkMark(connection: Connection, storage: Storage, place: string): Promise<void> {
  const { pool } = connection;
  return exclusively(connection, "marking the storage", async () => {
    const found = (await storage.get(KEY))?.toString().trim();
    const [wanted] = (await pool.query<{ mark: string }>('SELECT mark FROM "StorageMark"')).rows;
    if (!wanted) {
      const mark = found ?? randomUUID();
      await storage.put(KEY, Buffer.from(mark));
      await pool.query('INSERT INTO "StorageMark" (mark) VALUES ($1)', [mark]);
    } else if (wanted.mark !== found) {
      throw new InputError(
        "WRONG_STORAGE",
        `This library's files are not in ${place}. Check --data and S3_URL. If they belong there, put a file named ${KEY} there that reads ${wanted.mark}`,
      );
    }
  });
}
