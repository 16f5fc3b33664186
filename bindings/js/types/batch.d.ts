// Many shots at once.

import type { Cue, More, Noise, Point, Stroke } from "./scenes.js";

/** One stroke for every shot, a stroke for each, or five numbers for each: aim, speed, side, top and elevation. */
export type Strokes = Stroke | readonly Stroke[] | ArrayLike<number>;

export interface PlayOptions {
  /** A scene's sections of these names. */
  table?: string | More;
  physics?: More;
  cue?: Cue;
  /** How many balls a shot has, if `positions` is flat and holds several layouts. */
  balls?: number;
  /** True or 1 for each ball that is already out of play, as a batch's `pocketed` has it. */
  out?: ArrayLike<number | boolean>;
  /** When to sample the paths, in rising order. */
  times?: ArrayLike<number>;
  /** Whether to keep the events. */
  events?: boolean;
}

/** Events in order of shot and time, with an entry in each column for each. See `BallEvent`. */
export interface EventColumns {
  shot: Int32Array;
  time: Float64Array;
  /** An index into `names().events`. */
  kind: Uint8Array;
  ball: Int32Array;
  /** -1 if there is none. */
  other: Int32Array;
  /** Three numbers each. */
  position: Float64Array;
  speed: Float64Array;
}

/** Flat arrays for N shots of B balls, sampled at T times. */
export interface Batch {
  /** N × B × 2: where each ball stopped or left play. */
  positions: Float64Array;
  /** N × B: 1 if it dropped, or was already out of play. */
  pocketed: Uint8Array;
  /** N × B: its pocket, or -1. */
  pockets: Int16Array;
  /** N × B: 1 if it left the table. */
  off_table: Uint8Array;
  /** N: the first ball that ball 0 hit, or -1. */
  first_hit: Int32Array;
  /** N: when all was at rest. */
  time: Float64Array;
  /** N × T × B × 9: position, velocity and spin. */
  paths: Float64Array;
  /** N × T × B: 1 while it was on the table. */
  on_table: Uint8Array;
  /** Empty unless they were asked for. */
  events: EventColumns;
}

/**
 * Plays shots from rest to rest, with ball 0 struck. `positions` is one layout for every shot, a layout for each, or
 * either as flat x and y. A `Float64Array` is the quickest form of both arguments.
 */
export function play(
  positions: readonly Point[] | readonly (readonly Point[])[] | ArrayLike<number>,
  strokes: Strokes,
  options?: PlayOptions,
): Batch;

/** The strokes as a shaking hand plays them, by default the tournament's: five numbers for each. */
export function shake(
  strokes: Strokes,
  options?: { table?: string | More; noise?: Noise; seed?: number | bigint },
): Float64Array;
