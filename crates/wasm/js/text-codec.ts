// Jest's jsdom hides the `TextEncoder` and `TextDecoder` of Node. The bundler puts these in their place.

const LONE_SURROGATE = /\p{Surrogate}/gu;

class PlainEncoder {
  encode(text: string): Uint8Array {
    const bytes = unescape(encodeURIComponent(text.replace(LONE_SURROGATE, "\ufffd")));
    return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  }
}

class PlainDecoder {
  decode(bytes = new Uint8Array()): string {
    return decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  }
}

const Encoder = globalThis.TextEncoder ?? PlainEncoder;
const Decoder = globalThis.TextDecoder ?? PlainDecoder;

export { Decoder as TextDecoder, Encoder as TextEncoder };
