// The package behind a worker, so that long work leaves the page alive.

/** @typedef {typeof import("./jobs.js").jobs} Jobs */

/** It does one job at a time. */
export class Engine {
  /** Whether the package has loaded at least once. */
  hasStarted = false;
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;

  /**
   * Drops the job under way, if any. The promise of a dropped job never settles. That of a job which fails is
   * rejected with the name of its error, or with "LoadError".
   * @template {keyof Jobs} Name
   * @param {Name} name
   * @param {Parameters<Jobs[Name]>} args
   * @returns {Promise<ReturnType<Jobs[Name]>>}
   */
  ask(name, ...args) {
    this.stop();
    this.#isBusy = true;
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    worker.postMessage({ name, args });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        this.hasStarted = true;
        this.#isBusy = false;
        if (data.error) reject(data.error);
        else resolve(data.answer);
      };
      worker.onerror = () => {
        this.stop();
        reject("LoadError");
      };
    });
  }

  /** @returns {boolean} Whether a job was under way. Only ending its worker can stop one. */
  stop() {
    if (!this.#isBusy || !this.#worker) return false;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
    return true;
  }
}
