// The positions of a game so far. It is plain data, since pages copy their games with `structuredClone`.

import { edited, lettersOf, repetitionKey, type State } from "./state.js";

export interface Line {
  now: State;
  /** Each position that a move was played in. */
  past: State[];
  /** For each move, the position that it led to, before any edit. */
  reached: State[];
  /** How often each of the first `counted` positions of the past has stood. It is filled only on demand. */
  counts: Map<string, number>;
  counted: number;
  /** The same for the position now, itself included; 0 until it is asked for. */
  repetitionsNow: number;
}

export function lineFrom(start: State): Line {
  return { now: start, past: [], reached: [], counts: new Map(), counted: 0, repetitionsNow: 0 };
}

export function advance(line: Line, next: State): void {
  line.past.push(line.now);
  line.reached.push(next);
  replaceNow(line, next);
}

export function replaceNow(line: Line, now: State): void {
  line.now = now;
  line.repetitionsNow = 0;
}

/** Takes back a move, and gives its record. Pieces that were put or removed since then stay so. */
export function takeBack(line: Line): string | undefined {
  const before = line.past.pop();
  const reached = line.reached.pop();
  if (before === undefined || reached === undefined) return undefined;
  if (line.counted > line.past.length) {
    count(line, before, -1);
    line.counted--;
  }
  replaceNow(line, line.now.fen === reached.fen ? before : withEdits(before, reached, line.now));
  return reached.record;
}

export function repetitions(line: Line): number {
  if (line.repetitionsNow === 0) {
    for (; line.counted < line.past.length; line.counted++) count(line, line.past[line.counted], 1);
    line.repetitionsNow = 1 + (line.counts.get(repetitionKey(line.now)) ?? 0);
  }
  return line.repetitionsNow;
}

function count({ counts }: Line, position: State, change: number): void {
  const key = repetitionKey(position);
  const total = (counts.get(key) ?? 0) + change;
  if (total === 0) counts.delete(key);
  else counts.set(key, total);
}

/** The position before a move, with the edits to squares that the move left alone. */
function withEdits(before: State, reached: State, now: State): State {
  const isLeftAlone = (letter: string, place: number): boolean => letter === lettersOf(reached)[place];
  const letters = lettersOf(before).map((letter, place) =>
    isLeftAlone(letter, place) ? lettersOf(now)[place] : letter,
  );
  return edited(before, { letters });
}
