import { notADocument } from "../errors.ts";
import { OFFICE_TYPES } from "../kinds.ts";
import type { OfficeFile } from "../model.ts";
import { hasPictures, type Package, repack } from "../package.ts";
import { propertiesIn } from "../properties.ts";
import { attributeOf, elementsOf } from "../xml.ts";
import { cleanOpenXml } from "./open-xml-cleaning.ts";
import { readSlides } from "./powerpoint.ts";
import { relationsOf } from "./relations.ts";
import { readWord } from "./word.ts";

const FORMATS = ["docx", "docm", "pptx", "pptm", "ppsx"] as const;

/** Word and PowerPoint since 2007. */
export async function openOpenXml(parts: Package): Promise<OfficeFile> {
  const relations = await relationsOf(parts, "");
  const [main] = relations.ofType("officeDocument");
  if (main === undefined || !parts.has(main)) throw new Error("it lacks its main part.");
  const types = elementsOf(await parts.xml("[Content_Types].xml"));
  const declared =
    types.find((one) => attributeOf(one, "PartName") === `/${main}`) ??
    types.find((one) => attributeOf(one, "Extension") === "xml");
  const type = attributeOf(declared, "ContentType")?.toLowerCase();
  const format = FORMATS.find((one) => `${OFFICE_TYPES[one].replace(/\.12$/, "")}.main+xml` === type);
  if (!format) throw notADocument("a spreadsheet, a drawing or a template");
  const cleaned: Package = {
    ...parts,
    async xml(name) {
      const root = await parts.xml(name);
      if (root) cleanOpenXml(root);
      return root;
    },
  };
  return {
    format,
    read: async () => ({
      ...(await (format.startsWith("doc") ? readWord : readSlides)(cleaned, main)),
      properties: propertiesIn(await parts.xml(relations.ofType("core-properties")[0]).catch(() => undefined)),
      hasPictures: hasPictures(parts),
    }),
    cleanCopy: () => repack(parts, cleanOpenXml),
  };
}
