#!/usr/bin/env node
await import("../dist/bundled/command/main.js");
