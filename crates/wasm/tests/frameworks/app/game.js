"use client";

import { Chess } from "knightmoves/chess";
import { useEffect, useState } from "react";

export default function Game() {
  const [played, setPlayed] = useState(() => new Chess().move("e4").lan);
  useEffect(() => setPlayed(new Chess().move("Nf3").lan), []);
  return <p id="client">{played}</p>;
}
