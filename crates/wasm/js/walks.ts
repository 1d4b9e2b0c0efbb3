// The routes between two squares, one at a time.

import type { Routes } from "./wasm/engine.js";

/**
 * A walk may hold megabytes that the garbage collector does not see, and its iterator may be dropped at any
 * point. So only the newest are kept, and an older one that goes on starts again and skips what it has given.
 */
const MOST_KEPT = 8;
/** Oldest first. */
const kept = new Set<Routes>();

function keep(walk: Routes): Routes {
  kept.add(walk);
  if (kept.size > MOST_KEPT) drop([...kept][0]);
  return walk;
}

function drop(walk: Routes): void {
  if (kept.delete(walk)) walk.free();
}

/** @internal A bad question throws here, and not at the first route. */
export function walked<T>(start: () => Routes, read: (list: string) => T): IterableIterator<T> {
  let walk = keep(start());
  function* each(): Generator<T> {
    try {
      for (let given = 0; ; given++) {
        if (!kept.has(walk)) {
          walk = keep(start());
          walk.skip(given);
        }
        const list = walk.nextRoute();
        if (list === undefined) return;
        yield read(list);
      }
    } finally {
      drop(walk);
    }
  }
  return each();
}
