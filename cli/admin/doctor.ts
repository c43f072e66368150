import { existsSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { messageOf } from "../../extraction/input-error.ts";
import { packagePath } from "../../extraction/package-path.ts";
import { chooseEngine } from "../../extraction/reading/ocr/tesseract.ts";
import { connect } from "../../server/database/connect.ts";
import { createLog } from "../../server/log.ts";
import { checkMailServer } from "../../server/mail/smtp.ts";
import { findInstaller, findMeilisearch } from "../../server/meilisearch/binary.ts";
import type { Settings } from "../../server/settings.ts";
import { openStorage } from "../../server/storage/open.ts";
import { locateLibrary } from "../library/place.ts";

const WITHOUT_LIBREOFFICE = [
  "not found, or turned off by RECTO_LIBREOFFICE. Office documents are read for their text alone.",
  "With it they get their real pages and pictures, classes can tell them by their look, and .ppt files are read.",
  'Install it with "apt install libreoffice-writer-nogui libreoffice-impress-nogui", or from libreoffice.org.',
  'Then start Recto again, and run "recto reread".',
].join(`\n${" ".repeat(13)}`);

function missing(advice: string): never {
  throw new Error(advice);
}

async function checkSearch({ meilisearch }: Settings): Promise<string> {
  if (meilisearch === "off") return "limited, as RECTO_MEILISEARCH says";
  if (meilisearch === "private") {
    const installer = findInstaller();
    const found = findMeilisearch() ?? (installer && `Meilisearch will be installed with ${installer}`);
    return found ?? missing("Search is limited. Put meilisearch or micromamba on PATH, or set MEILI_URL.");
  }
  const { ok, status } = await fetch(`${meilisearch.url}/version`, {
    headers: { authorization: `Bearer ${meilisearch.key}` },
    signal: AbortSignal.timeout(5000),
  }).catch(() => missing("MEILI_URL does not answer."));
  if (!ok) missing(`MEILI_URL answers with status ${status}. Check it and MEILI_MASTER_KEY.`);
  return "Meilisearch answers";
}

/** Says what was found, and what is missing. */
export async function doctor(options: { data?: string }): Promise<void> {
  const { settings, folder } = locateLibrary(options);
  const { databaseUrl, bucket, mail } = settings;

  const checks: Record<string, () => Promise<string>> = {
    Node: async () => process.version,
    async "Data folder"() {
      const { bavail, bsize } = await statfs(folder.root);
      return `${folder.root}, with ${Math.floor((bavail * bsize) / 2 ** 30)} GB free`;
    },
    async Database() {
      if (!databaseUrl) return "PGlite, in the data folder";
      const connection = await connect({ url: databaseUrl, folder: "" }, createLog("silent"));
      await connection.close();
      return "PostgreSQL answers";
    },
    Files: () => openStorage(settings, folder).then(() => (bucket ? "the bucket answers" : "in the data folder")),
    Search: () => checkSearch(settings),
    OCR: async () => (await chooseEngine()).name,
    LibreOffice: async () => settings.libreOffice ?? WITHOUT_LIBREOFFICE,
    async Mail() {
      if (!mail) return "off, as SMTP_URL is not set. Admins pass on links instead";
      await checkMailServer(mail).catch((error: unknown) => missing(`SMTP_URL does not work: ${messageOf(error)}`));
      return `${new URL(mail.url).host} answers. Mail comes from ${mail.from}, and its links lead to ${mail.origin}`;
    },
    "Web pages": async () => (existsSync(packagePath(".next/BUILD_ID")) ? "built" : missing('Run "npm run build".')),
  };
  for (const [name, check] of Object.entries(checks)) {
    const found = await check().catch((error: unknown) => {
      process.exitCode = 1;
      return `MISSING: ${messageOf(error)}`;
    });
    console.log(`${name.padEnd(13)}${found}`);
  }
}
