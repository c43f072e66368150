import { beforeAll, vi } from "vitest";
import { compileSparingly } from "../../../extraction/pool/v8-flags.ts";
import { removeFolders } from "../recto.ts";

// A worker shares the cores as the server's processes do.
compileSparingly();

// The next file runs in this process too. As a clean-up, this follows those of the servers that use the folders.
beforeAll(() => () => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
  removeFolders();
});
