/** How often progress is printed where it cannot be rewritten, as in a log. */
const PRINT_EVERY_MS = 10_000;

/** One line that is rewritten on a terminal, and printed now and then elsewhere. */
export function progressLine(): { show(text: string): void; end(): void } {
  let last = Date.now();
  return {
    show(text) {
      if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
      else if (Date.now() - last > PRINT_EVERY_MS) {
        last = Date.now();
        console.error(text);
      }
    },
    end() {
      if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
    },
  };
}
