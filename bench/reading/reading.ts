import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import pMap from "p-map";
import { filesOf, reports, saved } from "../../e2e/testing/made-up/reports.ts";
import { recto } from "../../e2e/testing/recto.ts";
import { findProgram } from "../../e2e/testing/services.ts";
import { packagePath } from "../../extraction/package-path.ts";
import { readLayout } from "../../extraction/reading/read.ts";
import { medianTime, show, showSeconds, timed } from "../support/figures.ts";
import { madeUpReport, savedReport } from "../support/files.ts";
import { readLabels } from "../support/labels.ts";
import { largestBelow, sampling } from "../support/memory.ts";

const run = promisify(execFile);

export async function benchReading(labels: string | undefined): Promise<void> {
  const files = labels
    ? readLabels(labels).flatMap(({ scanned, path }) => (scanned ? [] : path))
    : saved(await filesOf(reports(200)));
  const cores = availableParallelism();
  const shares = Array.from({ length: cores }, (_, core) => files.filter((_file, at) => at % cores === core));
  const bare = await timed(() =>
    pMap(shares, (share) => run(process.execPath, [packagePath("dist/bench/reading/bare-pdfjs.js"), ...share])),
  );
  const [ours, largest] = await sampling(
    () => largestBelow(process.pid),
    () => timed(() => recto(["extract", "--no-cache", "--json", ...files])),
  );
  showSeconds(`recto extract --no-cache, ${files.length} born-digital files`, ours);
  show("  the largest process", Math.max(...largest), "MB");
  showSeconds("bare pdfjs, the text of three pages", bare);
  show("  ratio", ours / bare);
  if (findProgram("pdftotext")) {
    const poppler = await timed(() =>
      pMap(files, (file) => run("pdftotext", ["-l", "3", file, "-"]), { concurrency: cores }),
    );
    showSeconds("pdftotext -l 3", poppler);
  }
  for (const pages of [20, 2000]) {
    const file = await savedReport(madeUpReport({ pages }));
    show(`reading a PDF of ${pages} pages`, await medianTime(5, () => readLayout({ file, cache: false })), "ms");
  }
  show("recto --help", await medianTime(5, () => recto(["--help"])), "ms");
  show("  Node with nothing to do", await medianTime(5, () => run(process.execPath, ["-e", "0"])), "ms");
}
