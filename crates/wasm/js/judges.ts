// The positions in WebAssembly. A game lays its own there when it has a question, so none needs `free`.

import { Judge } from "./engine.js";

/** A position as the engine reads it. Such an object never changes, so it can name what a judge holds. */
export interface Laid {
  readonly fen: string;
  readonly chess960: boolean;
}

interface Seat {
  judge: Judge;
  holds: Laid | undefined;
  /** A view of the last move's record for each length, since making one costs as much as reading it. */
  views: (Uint8Array | undefined)[];
}

/** A page with a game, an analysis and a few more boards asks about them in turn. */
const SEATS = 4;
const seats: Seat[] = Array.from({ length: SEATS }, () => ({
  judge: new Judge(),
  holds: undefined,
  views: [],
}));
const decoder = new TextDecoder();
let lastTaken = 0;

function seatOf(position: Laid): Seat {
  for (const seat of seats) if (seat.holds === position) return seat;
  lastTaken = (lastTaken + 1) % SEATS;
  const seat = seats[lastTaken];
  seat.judge.load(position.fen, position.chess960);
  seat.holds = position;
  return seat;
}

/** It answers for the position until the next call. */
export function judgeOf(position: Laid): Judge {
  return seatOf(position).judge;
}

/** Plays a move in any spelling that the engine reads, and gives what `next` makes of its record, if it is legal. */
export function play<T extends Laid>(
  position: Laid,
  move: string,
  next: (record: string) => T,
): T | undefined {
  const seat = seatOf(position);
  const length = seat.judge.play(move);
  if (length === 0) return undefined;
  let view = seat.views[length];
  // Views turn empty when the memory grows.
  if (view?.length !== length) {
    view = new Uint8Array((Judge.memory() as WebAssembly.Memory).buffer, seat.judge.recordAddress(), length);
    seat.views[length] = view;
  }
  return (seat.holds = next(decoder.decode(view)));
}
