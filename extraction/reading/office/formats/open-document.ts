import { locked, notADocument } from "../errors.ts";
import { OFFICE_TYPES } from "../kinds.ts";
import type { OfficeFile } from "../model.ts";
import { hasPictures, type Package, partAt, repack } from "../package.ts";
import { propertiesIn } from "../properties.ts";
import { attributeOf, findAll, rewrite, type XmlElement } from "../xml.ts";
import { dropAddresses } from "./cleaning.ts";
import { readOpenDocument } from "./open-document-text.ts";

const REVISIONS = /tracked-changes|change(?:-start|-end)?|annotation(?:-end)?/.source;
const SCRIPTS = /scripts?|event-listeners/.source;
const LINKED_SOURCES = /(?:section|dde|table)-source|dde-connection-decls/.source;
const EMBEDDED = /forms|plugin|applet|floating-frame/.source;
/** What was deleted is kept in the list of tracked changes, and only marked in the text. */
const LEFT_OUT = new RegExp(`^(?:${REVISIONS}|${SCRIPTS}|${LINKED_SOURCES}|${EMBEDDED})$`);
/** Fields that would tell of the day and the place of the conversion. */
const CHANGING = ["date", "time", "file-name"];

/** `hasFreshDates`: LibreOffice has just written the file, so its changing fields no longer hold what their author saw. */
export async function openOpenDocument(parts: Package, { hasFreshDates = false } = {}): Promise<OfficeFile> {
  const type = (await parts.bytes("mimetype")).toString().trim();
  const format = (["odt", "odp"] as const).find((one) => OFFICE_TYPES[one] === type);
  if (!format) throw notADocument("a spreadsheet, a drawing or a template");
  if (findAll(await parts.xml("META-INF/manifest.xml"), "encryption-data").length > 0) throw locked();

  function clean(root: XmlElement, name: string): void {
    if (name === "meta.xml") return;
    const isWithin = (address: string): boolean => {
      const part = partAt(name, address);
      return !/^\/|\.\.|[:\\%]/.test(address) && (parts.has(part) || parts.has(`${part}/content.xml`));
    };
    rewrite(root, (element) => {
      if (LEFT_OUT.test(element.name)) return [];
      if (CHANGING.includes(element.name) && attributeOf(element, "fixed") !== "true")
        return hasFreshDates ? [] : element.children;
      if (element.name === "date-time-decl" && attributeOf(element, "source") !== "fixed") return [];
      dropAddresses(element, isWithin);
      return element;
    });
  }
  async function cleaned(name: string): Promise<XmlElement | undefined> {
    const root = await parts.xml(name);
    if (root) clean(root, name);
    return root;
  }
  return {
    format,
    async read() {
      const content = await cleaned("content.xml");
      if (!content) throw new Error("it lacks its part content.xml.");
      return {
        ...readOpenDocument(content, await cleaned("styles.xml")),
        properties: propertiesIn(await parts.xml("meta.xml").catch(() => undefined)),
        hasPictures: hasPictures(parts),
      };
    },
    cleanCopy: () => repack(parts, clean),
  };
}
