// The parts of the page that scripts use.

/** @type {<T extends Element>(id: string, type: new () => T) => T} */
function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return element;
}

export const page = {
  piece: find("piece", HTMLSelectElement),
  size: find("size", HTMLInputElement),
  sizeNote: find("size-note", HTMLElement),
  paint: find("paint", HTMLInputElement),
  tour: find("tour", HTMLButtonElement),
  clear: find("clear", HTMLButtonElement),
  frame: find("frame", HTMLElement),
  board: find("board", HTMLElement),
  line: find("line", SVGGElement),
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

/** @type {(place: HTMLElement, message: string, isFault?: boolean) => void} */
export function say(place, message, isFault = false) {
  place.textContent = message;
  place.classList.toggle("error", isFault);
}
