// Many shots at once.

/** @import * as Api from "../types/index.js" */
/** @import { Table } from "../wasm/pool.js" */

import * as check from "./arguments.js";
import { PoolError } from "./error.js";
import { native } from "./native.js";

/** @type {typeof Api.play} */
export function play(positions, strokes, options = {}) {
  const given = check.fields("options", options, ["table", "physics", "cue", "balls", "out", "times", "events"]);
  const { places, balls } = layouts(positions, check.optional(check.whole, "balls", given.balls));
  const rows = strokeRows(strokes);
  const out = check.flags("out", given.out ?? []);
  const times = check.numbers("times", given.times ?? []);
  const cue = check.cue(given.cue);
  const keepsEvents = check.flag("events", given.events);
  return onTable(given, (table) => table.play(balls, places, rows, out, times, cue, keepsEvents));
}

/** @type {typeof Api.shake} */
export function shake(strokes, options = {}) {
  const given = check.fields("options", options, ["table", "noise", "seed"]);
  const rows = strokeRows(strokes);
  const noise = check.json("noise", given.noise ?? "tournament");
  const seed = check.seed("seed", given.seed ?? 0);
  return onTable(given, (table) => table.shake(rows, noise, seed));
}

/**
 * @template T
 * @param {Record<string, unknown>} options
 * @param {(table: Table) => T} use
 */
function onTable({ table, physics }, use) {
  const made = new (native().Table)(check.json("options", { table, physics }));
  try {
    return use(made);
  } finally {
    made.free();
  }
}

/**
 * A `Float64Array` goes in as it is, since the engine checks each row.
 * @param {string} name
 * @param {unknown} value
 */
function flat(name, value) {
  return value instanceof Float64Array ? value : check.numbers(name, value);
}

/** @param {unknown} strokes */
function strokeRows(strokes) {
  if (!check.isList(strokes)) return check.stroke("strokes", strokes);
  if (typeof strokes[0] === "object") {
    return join(Array.from(strokes, (stroke, row) => check.stroke(`strokes[${row}]`, stroke)));
  }
  const width = check.STROKE_KEYS.length;
  if (strokes.length % width) throw check.mismatch("strokes", `${width} numbers for each stroke`, strokes);
  return flat("strokes", strokes);
}

/**
 * @param {unknown} positions
 * @param {number | undefined} balls
 */
function layouts(positions, balls) {
  if (!check.isList(positions)) throw check.mismatch("positions", "an array", positions);
  if (!check.isList(positions[0])) {
    return { places: flat("positions", positions), balls: balls ?? Math.ceil(positions.length / 2) };
  }
  const isMany = check.isList(positions[0][0]);
  const count = balls ?? (isMany ? positions[0] : positions).length;
  const rows = Array.from(isMany ? positions : [positions], (layout, row) => {
    const name = isMany ? `positions[${row}]` : "positions";
    if (check.isList(layout) && layout.length === count) {
      return join(Array.from(layout, (place, ball) => check.point(`${name}[${ball}]`, place)));
    }
    throw new PoolError(`${name}: expected ${count} balls, found ${check.describe(layout)}`, row);
  });
  return { places: join(rows), balls: count };
}

/** @param {Float64Array[]} rows of one length */
function join(rows) {
  const width = rows[0]?.length ?? 0;
  const joined = new Float64Array(rows.length * width);
  rows.forEach((row, index) => joined.set(row, index * width));
  return joined;
}
