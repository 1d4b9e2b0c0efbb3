// The package behind a worker, so that long work leaves the page alive.

/** @typedef {typeof import("./jobs.js").jobs} Jobs */

/** It does one job at a time. */
export class Engine {
  /** @type {{ worker: Worker, ready: Promise<unknown> } | undefined} */
  #running;
  #isBusy = false;

  /**
   * Drops the job under way, if any. The promise of a dropped job never settles.
   * @template {keyof Jobs} Name
   * @param {Name} name
   * @param {Parameters<Jobs[Name]>} args
   * @returns {Promise<ReturnType<Jobs[Name]>>}
   */
  async ask(name, ...args) {
    this.stop();
    this.#isBusy = true;
    const { worker, ready } = (this.#running ??= start());
    await ready;
    worker.postMessage({ name, args });
    const { answer, error } = (await nextMessage(worker)).data;
    this.#isBusy = false;
    if (error) throw error;
    return answer;
  }

  /** @returns {boolean} Whether a job was under way. Only ending its worker can stop one. */
  stop() {
    if (!this.#isBusy) return false;
    this.#running?.worker.terminate();
    this.#running = undefined;
    this.#isBusy = false;
    return true;
  }
}

/** @returns {{ worker: Worker, ready: Promise<unknown> }} */
function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return { worker, ready: nextMessage(worker) };
}

/** @type {(worker: Worker) => Promise<MessageEvent>} */
function nextMessage(worker) {
  return new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = () => reject(new Error("The engine did not load. Serve this page with `npm start`."));
  });
}
