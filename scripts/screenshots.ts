// Makes the pictures of the manual, from a new library with the samples.
import { mkdirSync } from "node:fs";
import { chromium, type Page } from "playwright-core";
import sharp from "sharp";
import { Recto, removeFolders } from "../e2e/testing/recto.ts";
import { findProgram } from "../e2e/testing/services.ts";
import { packagePath } from "../extraction/package-path.ts";

const FOLDER = packagePath("docs/images");
const WINDOW = { width: 1280, height: 800 };

async function photograph(page: Page, name: string, path: string): Promise<void> {
  await page.goto(path, { waitUntil: "networkidle" });
  await sharp(await page.screenshot())
    .webp({ quality: 82 })
    .toFile(`${FOLDER}/${name}.webp`);
  console.log(`Wrote ${FOLDER}/${name}.webp`);
}

const executablePath = findProgram("chromium");
if (!executablePath) throw new Error("The screenshots need Chromium on the PATH.");
mkdirSync(FOLDER, { recursive: true });

const browser = await chromium.launch({ executablePath });
const server = new Recto();
try {
  await server.start();
  const { cookie } = await server.person("ADMIN");
  const samples = await server.ask("mutation { loadSamples { id } }");
  await server.settled({ background: true, limitMs: 600_000 });
  const [bulletins] = (await server.ask('{ classes(named: "Bulletin") { nodes { id } } }')).nodes;

  const page = await browser.newPage({ baseURL: server.url, viewport: WINDOW, extraHTTPHeaders: { cookie } });
  await photograph(page, "import", `/work/imports/${samples.id}`);
  await photograph(page, "search", "/search?q=survey");
  await photograph(page, "class", `/work/classes/${bulletins.id}`);
  await photograph(page, "review", "/work/review");
} finally {
  await browser.close();
  await server.stop();
  removeFolders();
}
