import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { newFolder } from "./recto.ts";

/** The paths of a key and its certificate. */
export interface Certificate {
  key: string;
  cert: string;
}

/** A made-up one for an IP address, which signs itself. */
export function certify(address: string): Certificate {
  const key = join(newFolder(), "key.pem");
  const cert = join(newFolder(), "cert.pem");
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=made-up -addext subjectAltName=IP:${address}`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { key, cert };
}
