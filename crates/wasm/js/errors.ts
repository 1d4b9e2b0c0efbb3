// The one error that is no fault of the input.

/**
 * `timeLimit` or `maxStates` ended a search before it had an answer.
 *
 * @example
 * let stopped;
 * try {
 *   shuffle("n1n/3/N1N", "N1N/3/n1n", { maxStates: 10 });
 * } catch (error) {
 *   stopped = error instanceof SearchLimitError;
 * }
 * stopped; // true
 */
export class SearchLimitError extends Error {
  override name = "SearchLimitError";
}
