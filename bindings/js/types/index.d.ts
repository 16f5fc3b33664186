/**
 * Deterministic cue-sports physics, with games, computer players and analysis.
 *
 * Units are metres, seconds, kilograms and degrees, and a ball's spin is in rad/s. The origin is a corner of the
 * playing surface, with x along the length and z up. Balls, players and pockets are numbered from 0.
 */

import type { EventKind, Knock, StateName } from "./drawing.js";
import type { Waiting } from "./game.js";

export * from "./batch.js";
export * from "./drawing.js";
export * from "./game.js";
export * from "./scenes.js";
export * from "./simulation.js";

/** The WebAssembly: its URL, a response, its bytes, or a compiled `WebAssembly.Module`. */
export type Source = string | object;

/** Loads the WebAssembly, by default from beside the package. Await it before any other call, once in each worker. */
export function init(source?: Source | Promise<Source>): Promise<void>;

/** What every call throws. Its message names the argument and the cure, and the call has changed nothing. */
export class PoolError extends Error {
  constructor(message: string, row?: number);
  /** In a batch, the first row at fault. */
  readonly row: number | undefined;
}

/** Sends each repair to a scene to `listener`, in place of `console.warn`. */
export function onWarning(listener: (message: string) => void): void;

export interface Names {
  /** What a scene's `game` can be. */
  readonly games: readonly string[];
  /** What a scene's `table` can be. */
  readonly presets: readonly string[];
  /** What the numbers in a batch's `events.kind` stand for. */
  readonly events: readonly EventKind[];
  /** What the numbers in a frame's `states` stand for. */
  readonly states: readonly StateName[];
  readonly knocks: readonly Knock["kind"][];
  readonly waits: readonly Waiting[];
}

/** What scenes may name, and what the numbers in arrays stand for. */
export function names(): Names;
