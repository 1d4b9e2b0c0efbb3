// The routes between two squares, one at a time.

import type { Routes } from "./engine.js";

/**
 * A walk may hold megabytes that the garbage collector does not see, and its iterator may be dropped at any
 * point. So only the newest are kept, and an older one that goes on starts again and skips what it has given.
 * It then reads as many routes ahead, so that many walks in turn seldom start again.
 */
const MOST_KEPT = 8;
const FEWEST_AHEAD = 16;
const MOST_CHARACTERS_AHEAD = 1 << 20;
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

/** The next routes, last first. `undefined` stands for the end. */
function readAhead(walk: Routes, most: number): (string | undefined)[] {
  const lists = [];
  for (let characters = 0; lists.length < most && characters < MOST_CHARACTERS_AHEAD;) {
    const list = walk.nextRoute();
    lists.push(list);
    characters += list?.length ?? Infinity;
  }
  return lists.reverse();
}

/** @internal A bad question throws here, and not at the first route. */
export function walked<T>(start: () => Routes, read: (list: string) => T): IterableIterator<T> {
  let walk = keep(start());
  function* each(): Generator<T> {
    let ahead: (string | undefined)[] = [];
    try {
      for (let given = 0; ; given++) {
        if (ahead.length === 0 && !kept.has(walk)) {
          walk = keep(start());
          walk.skip(given);
          ahead = readAhead(walk, Math.max(given, FEWEST_AHEAD));
        }
        const list = ahead.length > 0 ? ahead.pop() : walk.nextRoute();
        if (list === undefined) return;
        yield read(list);
      }
    } finally {
      drop(walk);
    }
  }
  return each();
}
