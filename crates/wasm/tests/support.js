import { pathToFileURL } from "node:url";

/** The package's folder in the checkout. The tests also run outside it, on the installed tarball. */
export const source = process.env.KNIGHTMOVES_SOURCE
  ? pathToFileURL(`${process.env.KNIGHTMOVES_SOURCE}/`)
  : new URL("..", import.meta.url);

/** Gives a function of a limit, which gives the same numbers below it on every run. */
export function seeded(seed) {
  return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}
