// Checking arguments. WebAssembly would turn a wrong one into 0 or NaN, and JSON would drop it, without a word.

import { PoolError } from "./error.js";

/** The engine's own limit. It also catches an object that holds itself. */
const DEEPEST = 64;
const LARGEST_U32 = 2 ** 32 - 1;

/** @param {unknown} value */
export function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (isList(value)) return `an array of ${value.length}`;
  if (typeof value === "object" && value) return isPlain(value) ? "an object" : `a ${value.constructor?.name}`;
  return typeof value === "bigint" ? `${value}n` : String(value);
}

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function mismatch(name, expected, value) {
  return new PoolError(`${name}: expected ${expected}, found ${describe(value)}`);
}

/**
 * An array, or a typed one.
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/**
 * Not an array, a map, a date or a promise.
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isPlain(value) {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function number(name, value) {
  if (typeof value !== "number" || !Number.isFinite(value)) throw mismatch(name, "a finite number", value);
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function whole(name, value) {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= LARGEST_U32) return value;
  throw mismatch(name, `a whole number from 0 to ${LARGEST_U32}`, value);
}

/**
 * A slice of work. With none at all, a loop would never end.
 * @param {unknown} value
 */
export function slice(value) {
  if (value === 0) throw mismatch("simulations", "at least 1", value);
  return value === Infinity ? LARGEST_U32 : whole("simulations", value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function seed(name, value) {
  const given = Number.isSafeInteger(value) ? BigInt(Number(value)) : value;
  if (typeof given === "bigint" && given === BigInt.asUintN(64, given)) return given;
  throw mismatch(name, "a whole number of up to 53 bits, or a BigInt of up to 64, from 0", value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function flag(name, value = false) {
  if (typeof value !== "boolean") throw mismatch(name, "true or false", value);
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function text(name, value) {
  if (typeof value !== "string") throw mismatch(name, "a string", value);
  return value;
}

/**
 * Checks a value unless it is left out.
 * @template T
 * @param {(name: string, value: unknown) => T} check
 * @param {string} name
 * @param {unknown} value
 */
export function optional(check, name, value) {
  return value === undefined || value === null ? undefined : check(name, value);
}

/**
 * An object with no keys but these.
 * @param {string} name
 * @param {unknown} value
 * @param {string[]} keys
 */
export function fields(name, value, keys) {
  if (!isPlain(value)) throw mismatch(name, "an object", value);
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown !== undefined) throw new PoolError(`${name}.${unknown}: unknown key; use one of ${keys.join(", ")}`);
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function numbers(name, value) {
  if (!isList(value)) throw mismatch(name, "an array of numbers", value);
  return Float64Array.from(value, (item, index) => number(`${name}[${index}]`, item));
}

/**
 * Each is a boolean, or 0 or 1.
 * @param {string} name
 * @param {unknown} value
 */
export function flags(name, value) {
  if (!isList(value)) throw mismatch(name, "an array", value);
  return Uint8Array.from(value, (item, index) => (item === 0 || item === 1 ? item : +flag(`${name}[${index}]`, item)));
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function point(name, value) {
  if (!isList(value) || value.length !== 2) throw mismatch(name, "[x, y]", value);
  return numbers(name, value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function vector(name, value = [0, 0]) {
  if (!isList(value) || value.length < 2 || value.length > 3) throw mismatch(name, "[x, y] or [x, y, z]", value);
  const [x, y, z = 0] = numbers(name, value);
  return Float64Array.of(x, y, z);
}

export const STROKE_KEYS = ["aim", "speed", "side", "top", "elevation"];

/**
 * @param {string} name
 * @param {unknown} value
 */
export function stroke(name, value) {
  const given = fields(name, value, STROKE_KEYS);
  return Float64Array.from(STROKE_KEYS, (key) =>
    number(`${name}.${key}`, given[key] ?? (key === "speed" ? given[key] : 0)),
  );
}

/**
 * The numbers under these keys, with NaN for each that is left out.
 * @param {string} name
 * @param {Record<string, unknown>} given
 * @param {string[]} keys
 */
export function sparse(name, given, keys) {
  return Float64Array.from(keys, (key) => optional(number, `${name}.${key}`, given[key]) ?? NaN);
}

/** @param {unknown} value */
export function cue(value) {
  const keys = ["mass", "restitution", "end_mass"];
  return sparse("cue", fields("cue", value ?? {}, keys), keys);
}

/**
 * Unlike `JSON.stringify`, it refuses NaN, keeps -0 and BigInts, and takes typed arrays.
 * @param {string} name
 * @param {unknown} value
 * @returns {string}
 */
export function json(name, value, depth = 0) {
  if (depth > DEEPEST) throw new PoolError(`${name.slice(0, 60)}...: it is nested too deep, or holds itself`);
  if (typeof value === "number") return Object.is(value, -0) ? "-0.0" : String(number(name, value));
  if (typeof value === "bigint") return String(value);
  if (typeof value === "string" || typeof value === "boolean" || value === null) return JSON.stringify(value);
  if (isList(value)) return `[${Array.from(value, (item, index) => json(`${name}[${index}]`, item, depth + 1))}]`;
  if (!isPlain(value)) throw mismatch(name, "what JSON can hold", value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}:${json(`${name}.${key}`, item, depth + 1)}`)}}`;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function object(name, value) {
  if (!isPlain(value)) throw mismatch(name, "an object", value);
  return json(name, value);
}

/** @param {unknown} value */
export function sceneText(value) {
  if (typeof value === "string") return value;
  if (!isPlain(value)) throw mismatch("scene", "an object, or text", value);
  return json("scene", value);
}
