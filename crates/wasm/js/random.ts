// A generator that chess.js exports, though nothing here needs it.

const WORD = 64n;

function rotated(word: bigint, bits: bigint): bigint {
  return BigInt.asUintN(64, (word << bits) | (word >> (WORD - bits)));
}

/**
 * Random numbers of 64 bits from a state of 128, by Blackman and Vigna's xoroshiro128**.
 *
 * @example
 * xoroshiro128(1n)(); // 5760n
 */
export function xoroshiro128(state: bigint): () => bigint {
  let low = BigInt.asUintN(64, state);
  let high = BigInt.asUintN(64, state >> WORD);
  return () => {
    const number = BigInt.asUintN(64, rotated(BigInt.asUintN(64, low * 5n), 7n) * 9n);
    const mixed = low ^ high;
    low = BigInt.asUintN(64, rotated(low, 24n) ^ mixed ^ (mixed << 16n));
    high = rotated(mixed, 37n);
    return number;
  };
}
