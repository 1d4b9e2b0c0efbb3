// All that the package exports. The entries, `node.ts` and `browser.ts`, load the WebAssembly behind it.

export { distances, type DistancesOptions } from "./arrays.js";
export { Board, type LoadOptions, type MovesOptions, type PgnOptions } from "./board.js";
export { SearchLimitError } from "./errors.js";
export { Move, type MoveRequest } from "./move.js";
export * from "./names.js";
export type { Drawn, SvgOptions } from "./pictures.js";
export { countRoutes, distance, distanceMap, route, routes, type DistanceMap, type Route } from "./routes.js";
export type { Grid, Rules } from "./rules.js";
export { shuffle, type Shuffle, type ShuffleOptions } from "./shuffle.js";
export type { Coordinates, SquareLike } from "./squares.js";
export { tour, wholeTour, type Tour, type TourOptions } from "./tours.js";
