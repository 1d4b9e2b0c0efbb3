// The parts of the page that scripts use.

/** @type {<T extends Element>(id: string, type: new () => T) => T} */
function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return element;
}

export const page = {
  piece: find("piece", HTMLSelectElement),
  size: find("size", HTMLSelectElement),
  paint: find("paint", HTMLInputElement),
  tour: find("tour", HTMLButtonElement),
  clear: find("clear", HTMLButtonElement),
  board: find("board", HTMLElement),
  line: find("line", SVGPolylineElement),
  answer: find("answer", HTMLElement),
  save: find("save", HTMLAnchorElement),
  fen: find("fen", HTMLInputElement),
  safe: find("safe", HTMLInputElement),
  fenNote: find("fen-note", HTMLElement),
  perft: find("perft", HTMLFormElement),
  depth: find("depth", HTMLInputElement),
  stop: find("stop", HTMLButtonElement),
  leaves: find("leaves", HTMLElement),
};

/** @type {(place: HTMLElement, message: unknown) => void} Errors quote what was typed, so this sets text, never HTML. */
export function say(place, message) {
  place.textContent = message instanceof Error ? message.message : String(message);
  place.classList.toggle("error", message instanceof Error);
}
