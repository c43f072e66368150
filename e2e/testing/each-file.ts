import { compileSparingly } from "../../extraction/pool/compiler.ts";

// Each test file has a process of its own, which shares the cores as the server's do.
compileSparingly();
