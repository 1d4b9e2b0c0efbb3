// Distances for many pairs at once.

import { flag, unexpected } from "./checks.js";
import { routerFor } from "./router.js";
import { plainRules, RULE_NAMES, type Rules } from "./rules.js";

/** The rules of movement, and what the arrays hold. */
export interface DistancesOptions extends Rules {
  /** Whether each square is two numbers, its x and y, rather than one from a1 = 0 to h8 = 63. */
  coordinates?: boolean | undefined;
}

const OPTION_NAMES = [...RULE_NAMES, "coordinates"];
/** WebAssembly never gives memory back, so long arrays go in parts. Within one, pairs share their searches. */
const PAIRS_AT_ONCE = 1 << 17;

/**
 * The fewest moves for each pair of squares, with -1 for no route. The arrays may be typed or plain.
 *
 * @example
 * distances(Uint8Array.of(0, 12), Uint8Array.of(63, 28)); // Int8Array.of(6, 2)
 * distances([0, 0], [30, 50], { board: 100, coordinates: true }); // Float64Array.of(28)
 */
export function distances(
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  options?: DistancesOptions & { coordinates?: false | undefined },
): Int8Array;
export function distances(
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  options: DistancesOptions & { coordinates: true },
): Float64Array;
export function distances(
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  options?: DistancesOptions,
): Int8Array | Float64Array;
export function distances(
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  options: DistancesOptions = {},
): Int8Array | Float64Array {
  const rules = plainRules(options, OPTION_NAMES);
  const areCoordinates = flag("coordinates", options.coordinates);
  const starts = numbers("from", from);
  const targets = numbers("to", to);
  if (starts.length !== targets.length) {
    throw new RangeError(`from has ${starts.length} numbers and to has ${targets.length}; expected as many`);
  }
  const width = areCoordinates ? 2 : 1;
  const pairs = starts.length / width;
  if (!Number.isInteger(pairs)) throw new RangeError("coordinates: expected an x and a y for each square");
  const router = routerFor(rules);
  const answers = areCoordinates ? new Float64Array(pairs) : new Int8Array(pairs);
  const ask = areCoordinates ? "distancesByCoordinates" : "distancesByNumber";
  for (let first = 0; first < pairs; first += PAIRS_AT_ONCE) {
    const part = (all: Float64Array): Float64Array =>
      all.subarray(first * width, (first + PAIRS_AT_ONCE) * width);
    answers.set(router[ask](part(starts), part(targets), first), first);
  }
  return answers;
}

/** Any typed array of numbers will do as a Float64Array, since the bindings convert it as they copy it in. */
function numbers(name: string, array: unknown): Float64Array {
  if (Array.isArray(array)) {
    const bad = array.findIndex((item) => typeof item !== "number");
    if (bad >= 0) throw unexpected(`${name}[${bad}]`, "a number", array[bad]);
    return new Float64Array(array);
  }
  if (array instanceof BigInt64Array || array instanceof BigUint64Array) {
    return Float64Array.from(array, Number);
  }
  if (ArrayBuffer.isView(array) && "subarray" in array) return array as Float64Array;
  throw unexpected(name, "an array of numbers", array);
}
