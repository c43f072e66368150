import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

const SETTINGS: Record<string, Record<string, string | number | boolean>> = {
  "Office.Common/Security/Scripting": {
    DisableMacrosExecution: true,
    MacroSecurityLevel: 3,
    DisableActiveContent: true,
    BlockUntrustedRefererLinks: true,
  },
  // Here 2 means never.
  "Office.Writer/Content/Update": { Link: 2 },
  "Office.Common/Filter/PDF/Export": { ExportNotes: false, ExportHiddenSlides: false, ExportFormFields: false },
  "Setup/Office": { ooSetupInstCompleted: true },
};

/** All the kinds of address that LibreOffice can then open. None of them leads to a network. */
const PROVIDERS = {
  file: "FileContentProvider",
  "vnd.sun.star.pkg": "PackageContentProvider",
  "vnd.sun.star.zip": "PackageContentProvider",
  "vnd.sun.star.expand": "ExpandContentProvider",
  "vnd.sun.star.tdoc": "TransientDocumentsContentProvider",
  "vnd.sun.star.hier": "HierarchyContentProvider",
};

const propertiesOf = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => `<prop oor:name="${name}"><value>${value}</value></prop>`)
    .join("");

/** Makes a user profile that runs no macros, follows no links and reaches no network. */
export async function writeProfile(folder: string): Promise<void> {
  const providers = Object.entries(PROVIDERS).map(([URLTemplate, service]) => {
    const provider = propertiesOf({ ServiceName: `com.sun.star.ucb.${service}`, URLTemplate, Arguments: "" });
    return `<node oor:name="${URLTemplate}" oor:op="replace">${provider}</node>`;
  });
  const items = [
    ...Object.entries(SETTINGS).map(([path, values]) => [path, propertiesOf(values)]),
    [
      "ucb.Configuration/ContentProviders/Local/SecondaryKeys",
      `<node oor:name="Office" oor:op="replace"><node oor:name="ProviderData">${providers.join("")}</node></node>`,
    ],
  ].map(([path, content]) => `<item oor:path="/org.openoffice.${path}">${content}</item>`);
  await mkdir(join(folder, "user"), { recursive: true });
  await writeFile(
    join(folder, "user", "registrymodifications.xcu"),
    `<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">${items.join("\n")}</oor:items>`,
  );
}
