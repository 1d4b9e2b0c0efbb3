import { distance } from "knightmoves";

import Game from "./game.js";

export const dynamic = "force-dynamic";

export default function Page() {
  return (
    <>
      <p id="server">{`${distance("a1", "b2")} moves`}</p>
      <Game />
    </>
  );
}
