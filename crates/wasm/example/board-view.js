// The board on the page: a grid for pointers and keys, under the line of a route.

/**
 * @typedef {object} Scene
 * @property {Set<string>} blocked
 * @property {Map<string, { glyph: string, name: string }>} pieces
 * @property {(string | undefined)[]} ends
 * @property {(number | null)[][]} [heat] Top rank first.
 * @property {string[]} [route]
 */

const FILES = "abcdefghijklmnopqrstuvwxyz";
const MOST_NAMED_FILES = 12;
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
  #grid;
  #line;

  /**
   * @param {HTMLElement} grid
   * @param {SVGPolylineElement} line
   * @param {Record<"pick" | "press" | "drag", (square: string) => void>} on A key both presses and picks.
   */
  constructor(grid, line, on) {
    this.#grid = grid;
    this.#line = line;
    /** @type {(target: unknown, action: (square: string) => void) => void} */
    const act = (target, action) => {
      if (target instanceof HTMLElement && target.dataset.square) action(target.dataset.square);
    };
    grid.onclick = (event) => act(event.target, on.pick);
    let last = { x: 0, y: 0 };
    grid.onpointerdown = (event) => {
      last = event;
      if (event.button === 0) act(event.target, on.press);
    };
    grid.onpointermove = (event) => {
      if (event.buttons === 1) for (const element of crossed(last, event)) act(element, on.drag);
      last = event;
    };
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
    this.#grid.style.setProperty("--files", String(files));
    this.#grid.classList.toggle("fine", files > MOST_NAMED_FILES);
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
      const moves = heat?.[row][column] ?? null;
      const piece = pieces.get(square);
      cell.classList.toggle("blocked", blocked.has(square));
      cell.classList.toggle("reached", moves !== null);
      cell.classList.toggle("landing", route.includes(square));
      cell.classList.toggle("end", ends.includes(square));
      cell.style.setProperty("--heat", String(Number(moves) / hottest));
      cell.replaceChildren();
      if (piece) cell.append(make("span", "piece", piece.glyph));
      if (moves) cell.append(make("span", "moves", String(moves)));
      cell.append(make("span", "name", square));
      const facts = [square, piece?.name, blocked.has(square) && "blocked", moves && `distance ${moves}`];
      cell.ariaLabel = facts.filter(Boolean).join(", ");
      cell.ariaSelected = String(ends.includes(square));
    }
    const points = route
      .map((square) => this.#places.get(square))
      .map((place) => `${place?.column},${place?.row}`);
    this.#line.setAttribute("points", points.join(" "));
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
