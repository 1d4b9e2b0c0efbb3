// The positions in WebAssembly. A game lays its own there when it has a question, so none needs `free`.

import { NativeBoard } from "./engine.js";

/** A position as the engine reads it. Such an object never changes, so it can name what a board holds. */
export interface NativePosition {
  readonly fen: string;
  readonly chess960: boolean;
}

interface Slot {
  board: NativeBoard;
  holds: NativePosition | undefined;
  /** A view of the last move's record for each length, since making one costs as much as reading it. */
  views: (Uint8Array | undefined)[];
}

/** A page with a game, an analysis and a few more boards asks about them in turn. */
const SLOTS = 4;
const slots: Slot[] = Array.from({ length: SLOTS }, () => ({
  board: new NativeBoard(),
  holds: undefined,
  views: [],
}));
const decoder = new TextDecoder();
let lastTaken = 0;

function slotOf(position: NativePosition): Slot {
  for (const slot of slots) if (slot.holds === position) return slot;
  lastTaken = (lastTaken + 1) % SLOTS;
  const slot = slots[lastTaken];
  slot.board.load(position.fen, position.chess960);
  slot.holds = position;
  return slot;
}

/** It answers for the position until the next call. */
export function nativeBoard(position: NativePosition): NativeBoard {
  return slotOf(position).board;
}

/** Plays a move in any spelling that the engine reads, and gives what `next` makes of its record, if it is legal. */
export function play<T extends NativePosition>(
  position: NativePosition,
  move: string,
  next: (record: string) => T,
): T | undefined {
  const slot = slotOf(position);
  const length = slot.board.play(move);
  if (length === 0) return undefined;
  let view = slot.views[length];
  // Views turn empty when the memory grows.
  if (view?.length !== length) {
    view = new Uint8Array(
      (NativeBoard.memory() as WebAssembly.Memory).buffer,
      slot.board.recordAddress(),
      length,
    );
    slot.views[length] = view;
  }
  return (slot.holds = next(decoder.decode(view)));
}
