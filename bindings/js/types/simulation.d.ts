import type { BallEvent, Drawing, EventKind, Frame, Measurements, Paths } from "./drawing.js";
import type { Cue, Point, Scene, Stroke, Vector } from "./scenes.js";

/** What is left out is the table's own. */
export interface NewBall {
  position: Point;
  /** Of its centre, if it is not on the cloth. */
  height?: number;
  velocity?: Vector;
  spin?: Vector;
  mass?: number;
  radius?: number;
  /** Any CSS colour. */
  colour?: string;
}

export interface StrikeOptions {
  /** By default, 0. */
  ball?: number;
  /** Where it differs from the scene's. */
  cue?: Cue;
}

/** Balls on a table with no rules, to be stepped through time. The size of the steps never changes a bit. */
export class Simulation {
  /** The table, balls and cue of a scene, before its shots, in metres. A preset's name is an empty table. */
  constructor(scene?: Scene | string);
  /** Opens what was {@link store}d. It goes on with the same bits. */
  static restore(stored: string): Simulation;

  get time(): number;
  /** Whether any ball in play moves or spins. */
  get isMoving(): boolean;
  /** Nine numbers a ball: its position, velocity and spin. */
  motions(): Float64Array;
  table(): Measurements;
  drawing(): Drawing;

  /** Gives its index. */
  addBall(ball: NewBall): number;
  /** Puts a ball at rest, whether or not it was in play. */
  placeBall(ball: number, position: Point): void;
  /** Takes a ball out of play. It keeps its index. */
  removeBall(ball: number): void;
  setMotion(ball: number, velocity: Vector, spin?: Vector): void;

  /** Strikes a ball that is at rest. */
  strike(stroke: Stroke, options?: StrikeOptions): void;
  /** The stroke, raised as far as it must be for the cue to clear the other balls and the rails. */
  raised(stroke: Stroke, options?: StrikeOptions): Required<Stroke>;
  /** The aim line: to the first contact, and then a short way for both balls. */
  guide(stroke: Stroke, options?: StrikeOptions): Paths;
  /** Every ball's path to rest. */
  forecast(stroke: Stroke, options?: StrikeOptions): Paths;

  step(seconds: number): Frame;
  /** Advances until all is at rest, or until an event of one of these kinds. */
  run(...until: EventKind[]): BallEvent[];

  toScene(): Scene;
  /** All of it as text, even in the middle of a shot. */
  store(): string;
  clone(): Simulation;
  /** Gives back its memory now, and not when it is collected. */
  free(): void;
}
