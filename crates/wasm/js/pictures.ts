// Answers that draw themselves.

import { allowOnly, flag } from "./checks.js";

/** How an answer is drawn. */
export interface SvgOptions {
  /** Shows the board from Black's side. */
  flip?: boolean | undefined;
  /** Shows the task without its answer. */
  question?: boolean | undefined;
}

/** An answer with a picture, which shows it as it was given. A copy of the answer has none. */
export interface Drawn {
  /** The text of an SVG file, which holds none of the caller's text. Throws if it would be too large. */
  svg(options?: SvgOptions): string;
}

/** @internal The method is not enumerable, so the answer still compares, prints and clones as plain data. */
export function drawn<T extends object>(
  answer: T,
  draw: (flip: boolean, question: boolean) => string,
): T & Drawn {
  const svg = (options: SvgOptions = {}): string => {
    allowOnly(["flip", "question"], options);
    return draw(flag("flip", options.flip), flag("question", options.question));
  };
  return Object.defineProperty(answer, "svg", { value: svg }) as T & Drawn;
}
