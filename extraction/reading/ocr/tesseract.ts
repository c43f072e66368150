import { execFile } from "node:child_process";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Worker as Thread } from "node:worker_threads";
import type { PSM, Worker } from "tesseract.js";
import { InputError } from "../../input-error.ts";
import { ocrLanguages } from "./languages.ts";

/** Tesseract's page segmentation modes: find the columns and blocks, read rows, or take the text wherever it lies. */
const SEGMENTATION = { page: "3", block: "6", sparse: "11" } as const;
export type Segmentation = keyof typeof SEGMENTATION;

export interface Engine {
  /** Differs whenever results may: the program, its version and its languages. */
  name: string;
  /** Answers in hOCR. */
  recognise(image: Buffer, options: { dpi: number; mode: Segmentation }): Promise<string>;
}

const require = createRequire(import.meta.url);
const engines = new Map<string, Promise<Engine>>();

/** The `tesseract` on the PATH if it has the languages, since it is twice as fast. Otherwise tesseract.js. */
export function chooseEngine(): Promise<Engine> {
  const languages = ocrLanguages();
  const key = `${languages.join("+")} ${process.env.PATH}`;
  const engine = engines.get(key) ?? nativeEngine(languages).then((native) => native ?? bundledEngine(languages));
  engines.set(key, engine);
  return engine;
}

async function nativeEngine(languages: string[]): Promise<Engine | undefined> {
  const [about = "", listed = ""] = await Promise.all([run(["--version"]), run(["--list-langs"])]).catch(() => []);
  const version = /tesseract v?(\d[\w.]*)/.exec(about)?.[1] ?? "0";
  // Version 4 brought the recogniser that tesseract.js has.
  if (parseInt(version) < 4 || !languages.every((language) => listed.split(/\s+/).includes(language))) return undefined;
  return {
    name: `tesseract ${version} ${languages.join("+")}`,
    recognise(image, { dpi, mode }) {
      const options = ["-l", languages.join("+"), "--dpi", String(dpi), "--psm", SEGMENTATION[mode]];
      return run(["stdin", "stdout", ...options, "-c", "tessedit_create_hocr=1"], image);
    },
  };
}

/** Ends a `tesseract` that has outlived the process that started it, or is lost in a photograph. */
const NATIVE_TIME_LIMIT_MS = 100_000;

function run(args: string[], input?: Buffer): Promise<string> {
  // Its threads slow it down, and the pool already uses every core.
  const env = { ...process.env, OMP_THREAD_LIMIT: "1" };
  return new Promise((resolve, reject) => {
    const child = execFile(
      "tesseract",
      args,
      { env, maxBuffer: 2 ** 26, timeout: NATIVE_TIME_LIMIT_MS },
      (error, output) => (error ? reject(error) : resolve(output)),
    );
    // If it ends before it has read the image, the callback says why.
    child.stdin?.on("error", () => {}).end(input);
  });
}

function bundledEngine(languages: string[]): Engine {
  const files = languages.map(languageFile);
  let started: Promise<Worker> | undefined;
  let busy = 0;
  return {
    name: `tesseract.js ${require("tesseract.js/package.json").version} ${languages.join("+")}`,
    async recognise(image, { dpi, mode }) {
      started ??= startWorker(languages, files);
      const worker = await started;
      // Kept for the next page, but never keeping the process alive.
      const thread = (worker as unknown as { worker: Thread }).worker;
      if (busy++ === 0) thread.ref();
      try {
        const options = { tessedit_pageseg_mode: SEGMENTATION[mode] as PSM, user_defined_dpi: String(dpi) };
        const { data } = await worker.recognize(image, options as object, { text: false, hocr: true });
        return data.hocr ?? "";
      } finally {
        if (--busy === 0) thread.unref();
      }
    },
  };
}

function languageFile(language: string): string {
  const name = `@tesseract.js-data/${language}`;
  try {
    return join(dirname(require.resolve(`${name}/package.json`)), "4.0.0_best_int", `${language}.traineddata.gz`);
  } catch (cause) {
    const advice = `Give the tesseract program all of these languages, or run "npm install ${name}".`;
    throw new InputError("OCR_LANGUAGE", `RECTO_OCR_LANGUAGES names "${language}", which is not installed. ${advice}`, {
      cause,
    });
  }
}

async function startWorker(languages: string[], files: string[]): Promise<Worker> {
  const { createWorker, OEM } = await import("tesseract.js");
  // It wants all its languages in one folder, and would download them if it were given none.
  const langPath = await mkdtemp(join(tmpdir(), "recto-ocr-"));
  try {
    await Promise.all(files.map((file, index) => copyFile(file, join(langPath, `${languages[index]}.traineddata.gz`))));
    // Without an error handler, a failed page is also thrown where nothing can catch it.
    const options = { langPath, cacheMethod: "none", errorHandler: () => {} };
    const worker = await createWorker(languages, OEM.LSTM_ONLY, options);
    await worker.setParameters({ debug_file: "/dev/null" });
    return worker;
  } finally {
    await rm(langPath, { recursive: true, force: true });
  }
}
