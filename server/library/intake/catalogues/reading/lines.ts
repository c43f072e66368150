import { createReadStream } from "node:fs";

const NEWLINE = 10;

/** The lines of JSON that follow a place in a file, each with the place after it. */
export async function* jsonLines<Line>(file: string, start = 0): AsyncIterable<{ line: Line; end: number }> {
  let pieces = [] as Buffer[];
  let end = start;
  for await (const chunk of createReadStream(file, { start }) as AsyncIterable<Buffer>) {
    let from = 0;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, from)) {
      const bytes = Buffer.concat([...pieces, chunk.subarray(from, at)]);
      pieces = [];
      from = at + 1;
      end += bytes.length + 1;
      yield { line: JSON.parse(bytes.toString()), end };
    }
    pieces.push(chunk.subarray(from));
  }
}
