// Loaded before a comparison with chess.js, this mends the one fault of its PGN that we do not share. Where it wraps
// a move with a comment it drops the space before the move's number, and then cannot read its own `Nf65. O-O`.

/* eslint-disable @typescript-eslint/no-require-imports */
const { createRequire } = require("node:module");

const { Chess } = createRequire(`${process.cwd()}/`)("chess.js");
const { pgn } = Chess.prototype;

Chess.prototype.pgn = function (options) {
  const text = pgn.call(this, options);
  return options?.maxWidth ? text.replace(/([a-h][1-8]|[OQRBN+#}])(\d+\.)/g, "$1 $2") : text;
};
