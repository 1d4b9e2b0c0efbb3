// Checks of arguments. WebAssembly would coerce a value of the wrong type, or trap on it.

/** The error for a value of the wrong type. */
export function unexpected(name: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${name}: expected ${expected}, not ${describe(value)}`);
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value === null || value === undefined || typeof value === "number") return String(value);
  if (typeof value !== "object") return `a ${typeof value}`;
  return kind(value) === "Object" ? "an object" : `a ${kind(value)}`;
}

/** `Object`, `Map` and so on, also for a value from another frame. */
function kind(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** The value, which must be a string. */
export function text(name: string, value: unknown): string {
  if (typeof value !== "string") throw unexpected(name, "a string", value);
  return value;
}

/** A string, or undefined for an option that is left out. */
export function optionalText(name: string, value: unknown): string | undefined {
  return value === undefined || value === null ? undefined : text(name, value);
}

/** A boolean, or false for an option that is left out. */
export function flag(name: string, value: unknown): boolean {
  const given = value ?? false;
  if (typeof given !== "boolean") throw unexpected(name, "true or false", value);
  return given;
}

/** The value, which must be a whole number and not negative. */
export function count(name: string, value: unknown): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < 0) {
    throw unexpected(name, "a whole number, 0 or more", value);
  }
  return value;
}

/** Refuses other options than these, since a misspelled one would change the answer in silence. */
export function allowOnly(names: readonly string[], options: unknown): void {
  // A Map, a Promise and their like keep what they hold where no key shows it.
  if (typeof options !== "object" || options === null || kind(options) !== "Object") {
    throw unexpected("options", "a plain object", options);
  }
  for (const name of Object.keys(options)) {
    if (!names.includes(name)) {
      throw new TypeError(`unknown option ${JSON.stringify(name)}; expected ${names.join(", ")}`);
    }
  }
}
