// The one position in WebAssembly. Boards keep their games as strings and share it, so they need no `free`.

import { fenAfter } from "./move.js";
import { Desk } from "./wasm/engine.js";

let desk: Desk | undefined;
let deskFen: string | undefined;
let isChess960 = false;

const BYTES_IN_A_WORD = 4;
const LAST_ASCII = 127;

const decoder = new TextDecoder();
/** A view of the desk's record for each length, since making one costs as much as reading it. */
const views: (Uint8Array | undefined)[] = [];

/** @internal The desk, with this position on it. */
export function deskWith(fen: string, chess960: boolean): Desk {
  desk ??= new Desk();
  if (fen !== deskFen || chess960 !== isChess960) {
    desk.load(fen, chess960);
    deskFen = fen;
    isChess960 = chess960;
  }
  return desk;
}

/** @internal Plays a move on the desk. The FEN is the very string that the desk is now known by. */
export function play(desk: Desk, move: string, strict: boolean): { record: string; fen: string } {
  const length = (!strict && playPacked(desk, move)) || desk.play(move, strict);
  let view = views[length];
  // Views turn empty when the memory grows.
  if (view?.length !== length) {
    view = new Uint8Array((Desk.memory() as WebAssembly.Memory).buffer, desk.recordAddress(), length);
    views[length] = view;
  }
  const record = decoder.decode(view);
  deskFen = fenAfter(record);
  return { record, fen: deskFen };
}

/** The length of the record, or 0 if the move is refused or does not fit two words. */
function playPacked(desk: Desk, move: string): number {
  if (move.length > 2 * BYTES_IN_A_WORD) return 0;
  let first = 0;
  let second = 0;
  for (let index = move.length - 1; index >= 0; index--) {
    const code = move.charCodeAt(index);
    if (code === 0 || code > LAST_ASCII) return 0;
    if (index < BYTES_IN_A_WORD) first = (first << 8) | code;
    else second = (second << 8) | code;
  }
  return desk.playPacked(first, second);
}
