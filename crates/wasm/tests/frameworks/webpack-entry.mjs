import { Chess } from "knightmoves/chess";

if (new Chess().moves().length !== 20) throw new Error("the bundle does not play");
