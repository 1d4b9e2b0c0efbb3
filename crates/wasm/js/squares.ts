// Squares, to and from the text in which they cross to WebAssembly.

import { unexpected } from "./checks.js";

/** A file and a rank, counted from the rules' `origin`. */
export type Coordinates = [x: number, y: number];

/** `"e4"`, `"4,3"`, `[4, 3]`, or a letter of the grid, which stands for the nearest square that has it. */
export type SquareLike = string | readonly number[];

/** The squares of an answer are spelled like the first of the question. */
export type SpelledLike<S extends SquareLike> = S extends string ? string : Coordinates;

/** @internal */
export function squareText(square: unknown): string {
  if (typeof square === "string") return square;
  if (!Array.isArray(square) || square.length !== 2) throw unexpected("square", '"e4" or [x, y]', square);
  for (const number of square) {
    if (!Number.isSafeInteger(number)) throw unexpected("square", "whole numbers below 2^53", number);
  }
  return square.join(",");
}

/** @internal The items of a list. A string is one item, which the engine cuts into squares. */
export function listed<S extends SquareLike>(name: string, squares: string | Iterable<S>): S[] {
  if (typeof squares === "string") return [squares as S];
  if (Symbol.iterator in Object(squares)) return [...squares];
  throw unexpected(name, "a list of squares", squares);
}

/** @internal Gives what reads the engine's lists for a question that started with this square. */
export function readerLike<S extends SquareLike>(first: S): (list: string) => SpelledLike<S>[] {
  const read =
    typeof first === "string" ? (name: string) => name : (name: string) => name.split(",").map(exact);
  return (list) => list.split(" ").map((name) => read(name) as SpelledLike<S>);
}

function exact(digits: string): number {
  const number = Number(digits);
  if (!Number.isSafeInteger(number))
    throw new RangeError(`${digits} passes 2^53 - 1; give the squares as text`);
  return number;
}
