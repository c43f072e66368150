import { InputError } from "../extraction/input-error.ts";
import { program } from "./program.ts";

// Otherwise GraphQL and Express run checks that are meant for their own development.
process.env.NODE_ENV = "production";

// A closed pipe, as in `recto search | head`, is the reader's way of saying "enough".
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(`recto: ${error.message}`);
  process.exitCode = 1;
}
