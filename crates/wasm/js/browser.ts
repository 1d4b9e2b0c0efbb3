// The entry for pages, workers and bundlers. It fetches the WebAssembly from beside itself.

import init from "./wasm/engine.js";

await init();

export * from "./index.js";
