import { join } from "node:path";
import { checkedHeadOf, mediaTypeOf, type Paged } from "../original.ts";
import { isNamedAsText, wrappingOf } from "./kinds.ts";
import { findLibreOffice } from "./libreoffice/find.ts";

/** Whether a file has to be given pages before it can be read. */
export async function needsPages(file: string, name: string): Promise<boolean> {
  const head = await checkedHeadOf(file);
  return wrappingOf(head) !== undefined || (isNamedAsText(name) && !mediaTypeOf(head));
}

/** For a command that has no library to keep the pages in. */
export async function withPassingPages<Result>(file: string, use: (paged: Paged) => Promise<Result>): Promise<Result> {
  const [{ withGuardedFolder }, { layOut }] = await Promise.all([
    import("../../pool/guarded.ts"),
    import("./rendition.ts"),
  ]);
  return withGuardedFolder(async ({ folder }) => {
    const output = join(folder, "pages");
    return use({ file: output, rendition: await layOut({ file, output, libreOffice: findLibreOffice() }) });
  });
}
