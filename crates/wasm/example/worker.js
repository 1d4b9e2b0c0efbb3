// Does one job for each message.

import { jobs } from "./jobs.js";

onmessage = (/** @type {MessageEvent<{ name: keyof typeof jobs, args: unknown[] }>} */ { data }) => {
  try {
    postMessage({ answer: Reflect.apply(jobs[data.name], jobs, data.args) });
  } catch (error) {
    postMessage({ error });
  }
};

// A message that came while the WebAssembly was loading would be lost.
postMessage("ready");
