// The entry for Node. It has no top-level await, so that `require` can load it too.

import { readFileSync } from "node:fs";

import { initSync } from "./wasm/engine.js";

initSync({ module: readFileSync(new URL("engine_bg.wasm", import.meta.url)) });

export * from "./index.js";
