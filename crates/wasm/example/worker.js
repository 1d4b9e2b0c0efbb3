// Does one job for each message.

import { jobs } from "./jobs.js";

onmessage = (/** @type {MessageEvent<{ name: keyof typeof jobs, args: unknown[] }>} */ { data }) => {
  try {
    postMessage({ answer: Reflect.apply(jobs[data.name], jobs, data.args) });
  } catch (error) {
    console.warn(error);
    postMessage({ error: error instanceof Error ? error.name : "Error" });
  }
};
