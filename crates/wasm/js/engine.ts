// Starts the WebAssembly, which is part of the script. So nothing is fetched, and nothing has to be awaited.

// In hexadecimal, since gzip finds the repeats of bytes in that. In Base64 the download is a sixth larger.
import digits from "./wasm/engine.txt";
import { initSync } from "./wasm/engine.js";

/** The low bits of a digit's code are its value. Those of a letter, whose code is past 63, are 9 short. */
function valueAt(place: number): number {
  const code = digits.charCodeAt(place);
  return (code & 15) + 9 * (code >> 6);
}

const bytes = new Uint8Array(digits.length / 2);
for (let nth = 0; nth < bytes.length; nth++) bytes[nth] = 16 * valueAt(2 * nth) + valueAt(2 * nth + 1);
initSync({ module: bytes });

export * from "./wasm/engine.js";
