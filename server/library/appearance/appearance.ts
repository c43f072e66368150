import { hash } from "node:crypto";
import { z } from "zod";
import type { DrawnLogo } from "../../../extraction/reading/logo.ts";
import { Prisma } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, conflict, notFound, optionalText } from "../core/input.ts";
import { type Library, transaction } from "../core/library.ts";

export type Logo = Omit<DrawnLogo, "png"> & { url: string };

export interface Appearance {
  accent: string | null;
  homeText: string;
  logo: Logo | null;
  version: number;
}

const UNCHANGED: Appearance = { accent: null, homeText: "", logo: null, version: 0 };
const LARGEST_LOGO = 2_000_000;

/** What is left out stays, and what is empty is taken away. */
const CHANGES = z.object({
  accent: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^(#[\da-f]{6})?$/, "The accent colour has to be written like #1a5fb4.")
    .optional(),
  homeText: optionalText("The home text", 5000).optional(),
  logo: z
    .base64("The logo has to be given in base64.")
    .refine((text) => Buffer.byteLength(text, "base64") <= LARGEST_LOGO, "The logo is larger than 2 MB.")
    .optional(),
});
type Changes = z.input<typeof CHANGES>;

export async function appearanceOf({ db }: Library): Promise<Appearance> {
  const row = await db.appearance.findUnique({ where: { id: 1 }, omit: { logo: true } });
  return row ? { ...row, logo: row.logoFacts as Logo | null } : UNCHANGED;
}

export async function logoPicture({ db }: Library): Promise<Uint8Array> {
  return (await db.appearance.findUnique({ where: { id: 1 }, select: { logo: true } }))?.logo ?? notFound("logo");
}

/** Just these changes, as they would be shown. The logo's address holds the picture itself. */
export async function previewAppearance(caller: Caller, input: Changes): Promise<Appearance> {
  permit(caller, "manage the library");
  const { accent, homeText = "", logo } = checked(CHANGES, input);
  const preview = { ...UNCHANGED, accent: accent || null, homeText };
  if (!logo) return preview;
  const { png, ...facts } = await caller.library.pool.run("drawLogo", { base64: logo });
  return { ...preview, logo: { ...facts, url: `data:image/png;base64,${png}` } };
}

async function logoColumns({ pool }: Library, base64: string): Promise<Prisma.AppearanceUpdateManyMutationInput> {
  if (base64 === "") return { logo: null, logoFacts: Prisma.DbNull };
  const { png, ...facts } = await pool.run("drawLogo", { base64 });
  // A new picture has a new address, so browsers can keep each for good.
  const url = `/logo.png?v=${hash("sha256", png).slice(0, 12)}`;
  return { logo: Buffer.from(png, "base64"), logoFacts: { ...facts, url } satisfies Logo };
}

/** With the `version` that the caller saw, it is refused if anyone has saved since. */
export async function updateAppearance(caller: Caller, input: Changes, version?: number): Promise<Appearance> {
  permit(caller, "manage the library");
  const { library } = caller;
  const { accent, homeText, logo } = checked(CHANGES, input);
  const data = {
    accent: accent === "" ? null : accent,
    homeText,
    ...(logo !== undefined && (await logoColumns(library, logo))),
    version: { increment: 1 },
  };
  await transaction(library, async ({ db }) => {
    await db.appearance.createMany({ data: { id: 1 }, skipDuplicates: true });
    const { count } = await db.appearance.updateMany({ where: { id: 1, version }, data });
    if (count === 0) conflict("Nothing was saved: the library’s appearance has changed since you began.");
  });
  return appearanceOf(library);
}
