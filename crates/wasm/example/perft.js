// The timer of perft. It has a worker of its own, so routes still come while it counts.

import { page, say } from "./elements.js";
import { Engine } from "./engine.js";

/** Browsers blur their clocks, so a shorter time gives no rate worth showing. */
const SHORTEST_SECONDS = 0.005;
const engine = new Engine();
let fen = "";

/** @type {(text: string) => void} A count goes with the position that it was made for. */
export function setPerftPosition(text) {
  if (text === fen) return;
  fen = text;
  engine.stop();
  say(page.leaves, "");
}

page.perft.onsubmit = async (event) => {
  event.preventDefault();
  say(page.leaves, "Counting…");
  try {
    const { leaves, seconds } = await engine.ask("perft", fen || undefined, page.depth.valueAsNumber);
    const millions = Math.round(leaves / seconds / 1e6);
    const rate = seconds < SHORTEST_SECONDS ? "" : `: ${millions.toLocaleString("en")} million a second`;
    const root = fen ? "the FEN" : "the start";
    say(page.leaves, `${leaves.toLocaleString("en")} leaves from ${root} in ${seconds.toFixed(3)} s${rate}.`);
  } catch (error) {
    const illegal = "Perft needs a position that a game can have, with one king a side.";
    say(page.leaves, error === "LoadError" ? "The engine did not load." : illegal, true);
  }
};

page.stop.onclick = () => {
  if (engine.stop()) say(page.leaves, "Stopped.");
};
