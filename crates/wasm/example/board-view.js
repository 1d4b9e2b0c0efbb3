// The board on the page: a grid for pointers and keys, under the line of a route.

import { FILES } from "./puzzle.js";

/**
 * @typedef {object} Scene
 * @property {Set<string>} blocked
 * @property {Map<string, { glyph: string, name: string }>} pieces
 * @property {(string | undefined)[]} ends
 * @property {(number | null)[][]} [heat] Top rank first.
 * @property {string[]} [route]
 */

/** On a longer side, only every other file or rank has room for its name. */
const MOST_NAMED = 16;
const SVG = "http://www.w3.org/2000/svg";
const PIXELS_A_STEP = 5;
/** @type {Record<string, [columns: number, rows: number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(tag: string, className: string, text?: string) => HTMLElement} */
function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * What lies under a stroke. The events of a quick one are several squares apart.
 * @type {(from: { x: number, y: number }, to: { x: number, y: number }) => (Element | null)[]}
 */
function crossed(from, to) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / PIXELS_A_STEP);
  return Array.from({ length: steps }, (_, step) => {
    const part = (step + 1) / steps;
    return document.elementFromPoint(from.x + part * (to.x - from.x), from.y + part * (to.y - from.y));
  });
}

export class BoardView {
  /** @type {HTMLElement[][]} Top rank first. */
  #rows = [];
  /** @type {Map<string, { cell: HTMLElement, column: number, row: number }>} */
  #places = new Map();
  #frame;
  #grid;
  #line;

  /**
   * @param {HTMLElement} frame It has an element for the names of files, and one for those of ranks.
   * @param {HTMLElement} grid
   * @param {SVGGElement} line
   * @param {Record<"pick" | "press" | "drag", (square: string) => void>} on A key both presses and picks.
   */
  constructor(frame, grid, line, on) {
    this.#frame = frame;
    this.#grid = grid;
    this.#line = line;
    /** @type {(target: unknown, action: (square: string) => void) => void} */
    const act = (target, action) => {
      if (target instanceof HTMLElement && target.dataset.square) action(target.dataset.square);
    };
    grid.onclick = (event) => act(event.target, on.pick);
    /** @type {{ x: number, y: number } | undefined} Where a stroke last was, unless it has left the board since. */
    let last;
    let isPressed = false;
    grid.onpointerdown = (event) => {
      last = event;
      isPressed = event.button === 0;
      if (isPressed) act(event.target, on.press);
    };
    grid.onpointermove = (event) => {
      if (!isPressed) return;
      for (const element of last ? crossed(last, event) : [event.target]) act(element, on.drag);
      last = event;
    };
    grid.onpointerleave = () => (last = undefined);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (isPressed = false));
    grid.addEventListener("focusin", (event) => this.#makeTabStop(event.target));
    grid.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (step) act(event.target, (square) => this.#moveFocus(square, step));
      else if (event.key === "Enter" || event.key === " ")
        [on.press, on.pick].forEach((action) => act(event.target, action));
      else return;
      event.preventDefault();
    };
  }

  /** @type {(files: number, ranks: number) => void} */
  resize(files, ranks) {
    if (ranks === this.#rows.length && files === this.#rows[0].length) return;
    this.#places.clear();
    this.#rows = Array.from({ length: ranks }, (_, row) =>
      Array.from({ length: files }, (_, column) => {
        const square = `${FILES[column]}${ranks - row}`;
        const cell = make("div", (column + ranks - row) % 2 === 1 ? "square dark" : "square");
        cell.role = "gridcell";
        cell.dataset.square = square;
        this.#places.set(square, { cell, column, row });
        return cell;
      }),
    );
    const rows = this.#rows.map((cells) => {
      const row = Object.assign(make("div", ""), { role: "row" });
      row.append(...cells);
      return row;
    });
    this.#grid.replaceChildren(...rows);
    this.#frame.style.setProperty("--files", String(files));
    this.#frame.style.setProperty("--ranks", String(ranks));
    const step = Math.max(files, ranks) > MOST_NAMED ? 2 : 1;
    /** @type {(length: number, name: (index: number) => string) => HTMLElement[]} */
    const names = (length, name) =>
      Array.from({ length }, (_, index) => make("span", "", index % step ? "" : name(index)));
    this.#frame.querySelector(".files")?.replaceChildren(...names(files, (file) => FILES[file]));
    this.#frame
      .querySelector(".ranks")
      ?.replaceChildren(...names(ranks, (rank) => String(rank + 1)).reverse());
    this.#line.ownerSVGElement?.setAttribute("viewBox", `-0.5 -0.5 ${files} ${ranks}`);
    this.#makeTabStop(this.#rows[ranks - 1][0]);
  }

  /** @returns {string[]} From a1 on. */
  squares() {
    return this.#rows
      .toReversed()
      .flat()
      .map((cell) => cell.dataset.square ?? "");
  }

  /** @type {(square: string, isBlocked: boolean) => void} */
  setBlocked(square, isBlocked) {
    this.#places.get(square)?.cell.classList.toggle("blocked", isBlocked);
  }

  /** @type {(scene: Scene) => void} */
  show({ blocked, pieces, ends, heat, route = [] }) {
    const hottest = Math.max(1, ...(heat ?? []).flat().map(Number));
    for (const [square, { cell, column, row }] of this.#places) {
      // A tour has no distances. Its squares are numbered in the order of their visits.
      const moves = heat ? heat[row][column] : route.includes(square) ? route.indexOf(square) : null;
      const piece = pieces.get(square);
      cell.classList.toggle("blocked", blocked.has(square));
      cell.classList.toggle("reached", heat !== undefined && moves !== null);
      cell.classList.toggle("landing", heat !== undefined && route.includes(square));
      cell.classList.toggle("end", ends.includes(square));
      cell.style.setProperty("--heat", String(Number(moves) / hottest));
      cell.replaceChildren();
      if (piece) cell.append(make("span", "piece", piece.glyph));
      if (moves) cell.append(make("span", "moves", String(moves)));
      const facts = [
        square,
        piece?.name,
        blocked.has(square) && "blocked",
        moves && `${heat ? "distance" : "move"} ${moves}`,
      ];
      cell.ariaLabel = facts.filter(Boolean).join(", ");
      cell.ariaSelected = String(ends.includes(square));
    }
    const places = route.flatMap((square) => this.#places.get(square) ?? []);
    // Each move is a line of its own, with a corner in the middle for its arrowhead.
    const moves = places.slice(1).map((to, nth) => {
      const from = places[nth];
      const middle = [(from.column + to.column) / 2, (from.row + to.row) / 2];
      const move = document.createElementNS(SVG, "polyline");
      move.setAttribute("points", `${from.column},${from.row} ${middle} ${to.column},${to.row}`);
      return move;
    });
    this.#line.replaceChildren(...moves);
    this.#line.classList.toggle("tour", heat === undefined);
  }

  /** @type {(square: string, step: [number, number]) => void} */
  #moveFocus(square, [columns, rows]) {
    const place = this.#places.get(square);
    if (place) this.#rows[place.row + rows]?.[place.column + columns]?.focus();
  }

  /** @type {(stop: unknown) => void} Tab enters the board on one square, and then leaves it. */
  #makeTabStop(stop) {
    for (const cell of this.#rows.flat()) cell.tabIndex = cell === stop ? 0 : -1;
  }
}
