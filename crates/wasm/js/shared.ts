// The one board in WebAssembly. Each `Board` lays its game there when it has a question, so none needs `free`.

import { SharedBoard } from "./wasm/engine.js";

/** @internal Names one state of one `Board`. A copy of the board has the same. */
export interface Version {
  readonly serial: number;
  readonly fen: string;
}

let board: SharedBoard | undefined;
let lastSerial = 0;
/** What the shared board stands for. It has that position, and some of the last moves that led there. */
let held: Version | undefined;

const decoder = new TextDecoder();
/** A view of the last move's record for each length, since making one costs as much as reading it. */
const views: (Uint8Array | undefined)[] = [];

/** @internal The shared board, whatever is on it. */
export function shared(): SharedBoard {
  return (board ??= new SharedBoard());
}

/** @internal A version that no board has had. */
export function newVersion(fen: string): Version {
  return { serial: ++lastSerial, fen };
}

/** @internal Whether the shared board stands for a version. One may have been stored by an earlier page. */
export function holds(version: Version): boolean {
  return version.serial === held?.serial && version.fen === held.fen;
}

/** @internal Notes what the shared board stands for now. */
export function hold(version: Version): Version {
  return (held = version);
}

/** @internal Plays a move on the shared board, and gives its record. */
export function play(move: string, strict: boolean): string {
  const length = shared().play(move, strict);
  let view = views[length];
  // Views turn empty when the memory grows.
  if (view?.length !== length) {
    view = new Uint8Array(
      (SharedBoard.memory() as WebAssembly.Memory).buffer,
      shared().recordAddress(),
      length,
    );
    views[length] = view;
  }
  return decoder.decode(view);
}
