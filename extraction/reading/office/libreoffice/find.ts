import { homedir } from "node:os";
import { join, resolve } from "node:path";
import which from "which";
import { InputError } from "../../../input-error.ts";

const MAC_PROGRAM = "Applications/LibreOffice.app/Contents/MacOS/soffice";

const executable = (name: string): string | undefined => {
  const found = which.sync(name, { nothrow: true });
  return found ? resolve(found) : undefined;
};

/** The path of LibreOffice's program, unless it is missing or `RECTO_LIBREOFFICE` turns it off. */
export function findLibreOffice(setting = process.env.RECTO_LIBREOFFICE): string | undefined {
  if (setting === "off") return undefined;
  if (!setting || setting === "auto") {
    const onMac = process.platform === "darwin" ? [join("/", MAC_PROGRAM), join(homedir(), MAC_PROGRAM)] : [];
    return ["soffice", "libreoffice", ...onMac].map(executable).find(Boolean);
  }
  const named = executable(setting);
  if (named) return named;
  throw new InputError("BAD_SETTING", 'The setting RECTO_LIBREOFFICE must be "auto", "off" or the path of a program.');
}
