// Installs and builds whatever is missing or stale.
import { execSync } from "node:child_process";

execSync("npm run --silent compile", { stdio: "inherit" });
