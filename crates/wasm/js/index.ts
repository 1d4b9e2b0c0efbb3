// All that the package exports.

export { distances, type DistancesOptions } from "./arrays.js";
export { Board, type LoadOptions, type PgnOptions } from "./board.js";
export * from "./chess.js";
export { SearchLimitError } from "./errors.js";
export type { Drawn, SvgOptions } from "./pictures.js";
export { countRoutes, distance, distanceMap, route, routes, type DistanceMap, type Route } from "./routes.js";
export type { Grid, Rules } from "./rules.js";
export { shuffle, type Shuffle, type ShuffleOptions } from "./shuffle.js";
export type { Coordinates, SquareLike } from "./squares.js";
export { tour, wholeTour, type Tour, type TourOptions } from "./tours.js";
