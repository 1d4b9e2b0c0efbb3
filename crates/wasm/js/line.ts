// The positions of a game so far.

import { edited, lettersOf, repetitionKey, type Standing } from "./standing.js";

/** Its fields are not `#` ones, which a Proxy such as Vue's cannot reach. */
export class Line {
  now: Standing;
  /** Each position that a move was played in. */
  past: Standing[] = [];
  /** For each move, the position that it led to, before any edit. */
  reached: Standing[] = [];
  /** How often each of the first `counted` positions of the past has stood. It is filled only on demand. */
  private counts = new Map<string, number>();
  private counted = 0;
  /** The same for the position now, itself included; 0 until it is asked for. */
  private repetitionsNow = 0;

  constructor(start: Standing) {
    this.now = start;
  }

  push(next: Standing): void {
    this.past.push(this.now);
    this.reached.push(next);
    this.replace(next);
  }

  replace(now: Standing): void {
    this.now = now;
    this.repetitionsNow = 0;
  }

  /** Takes back a move, and gives its record. Pieces that were put or removed since then stay so. */
  pop(): string | undefined {
    const before = this.past.pop();
    const reached = this.reached.pop();
    if (before === undefined || reached === undefined) return undefined;
    if (this.counted > this.past.length) {
      this.count(before, -1);
      this.counted--;
    }
    this.replace(this.now.fen === reached.fen ? before : withEdits(before, reached, this.now));
    return reached.record;
  }

  repetitions(): number {
    if (this.repetitionsNow === 0) {
      for (; this.counted < this.past.length; this.counted++) this.count(this.past[this.counted], 1);
      this.repetitionsNow = 1 + (this.counts.get(repetitionKey(this.now)) ?? 0);
    }
    return this.repetitionsNow;
  }

  private count(position: Standing, change: number): void {
    const key = repetitionKey(position);
    const count = (this.counts.get(key) ?? 0) + change;
    if (count === 0) this.counts.delete(key);
    else this.counts.set(key, count);
  }
}

/** The position before a move, with the edits to squares that the move left alone. */
function withEdits(before: Standing, reached: Standing, now: Standing): Standing {
  const isLeftAlone = (letter: string, place: number): boolean => letter === lettersOf(reached)[place];
  const letters = lettersOf(before).map((letter, place) =>
    isLeftAlone(letter, place) ? lettersOf(now)[place] : letter,
  );
  return edited(before, { letters });
}
