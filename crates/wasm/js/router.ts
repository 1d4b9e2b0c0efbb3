// The one router in the module's memory. Keeping the last spares a run of questions from reading its grid
// again, and lets them share searches. Freeing it here spares users a `free`.

import type { PlainRules } from "./rules.js";
import { Router } from "./engine.js";

let last: { rules: PlainRules; router: Router } | undefined;

/** @internal It lasts until the next call. */
export function routerFor(rules: PlainRules): Router {
  if (last?.rules.every((rule, index) => rule === rules[index])) return last.router;
  last?.router.free();
  last = undefined;
  const router = new Router(...rules);
  last = { rules, router };
  return router;
}
