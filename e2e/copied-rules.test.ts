import fc from "fast-check";
import { expect, test } from "vitest";
import * as app from "../app/_lib/fields.ts";
import { isJunk as isJunkInBrowser } from "../app/work/imports/junk.ts";
import { isJunk } from "../extraction/reading/file-kinds.ts";
import { FIELDS, SINGLE_FIELDS } from "../extraction/values/model.ts";

// The app may not import these, so it has its own.

test("the editor knows the library's fields, and which of them take one value", () => {
  expect(app.FIELDS.toSorted()).toEqual(FIELDS.toSorted());
  expect(app.SINGLE_FIELDS).toEqual(SINGLE_FIELDS);
});

test("the browser leaves out the files that a zip or a folder would", () => {
  const names = `. .. ..a .git ._a.pdf __MACOSX Thumbs.db desktop.ini my-thumbs.db page_files page_Files Seite-Dateien
    page.fichiers files a.pdf a.html a.CSS a.png README`;
  const paths = fc.array(fc.constantFrom(...names.split(/\s+/)), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(paths, (parts) => isJunkInBrowser(parts.join("/")) === isJunk(parts.join("/"))),
    { seed: 1, numRuns: 3000 },
  );
});
