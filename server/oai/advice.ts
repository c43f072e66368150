import { compact } from "es-toolkit";
import type { Identity } from "../generated/prisma/client.ts";

/** The settings that a registry of repositories would refuse. */
export function registryWarnings({ name, adminEmail, oaiName }: Identity, origin: string): string[] {
  const isLocal = /^(?:localhost|[\d.]+|\[.*\]|[^.]+)$/.test(new URL(origin).hostname);
  const warnings = [
    isLocal && "The base URL is not a public address. Set RECTO_URL to the one that outsiders use.",
    !adminEmail && "There is no contact address.",
    adminEmail &&
      !/^[\w.-]{2,}@[\w-]+(?:\.[\w-]+)+$/.test(adminEmail) &&
      'The official validator refuses a contact address with a "+" or a one-letter name.',
    oaiName?.endsWith(".invalid") &&
      "The identifiers use a made-up name, since none was given at set-up. They are valid, and cannot change.",
    name === "Recto" && "The library has no name of its own.",
  ];
  return compact(warnings);
}
