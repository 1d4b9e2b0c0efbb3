// The timer of perft. It has a worker of its own, so routes still come while it counts.

import { page, say } from "./elements.js";
import { Engine } from "./engine.js";

/** Browsers blur their clocks, so a shorter time gives no rate worth showing. */
const SHORTEST_SECONDS = 0.005;
const engine = new Engine();

page.perft.onsubmit = async (event) => {
  event.preventDefault();
  const fen = page.fen.value.trim() || undefined;
  say(page.leaves, "Counting…");
  try {
    const { leaves, seconds } = await engine.ask("perft", fen, page.depth.valueAsNumber);
    const millions = Math.round(leaves / seconds / 1e6);
    const rate = seconds < SHORTEST_SECONDS ? "" : `: ${millions.toLocaleString("en")} million a second`;
    const root = fen ? "the FEN" : "the start";
    say(page.leaves, `${leaves.toLocaleString("en")} leaves from ${root} in ${seconds.toFixed(3)} s${rate}.`);
  } catch (error) {
    say(page.leaves, error);
  }
};

page.stop.onclick = () => {
  if (engine.stop()) say(page.leaves, "Stopped.");
};
