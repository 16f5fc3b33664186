// What a renderer needs. The cloth is at z = 0.

export type XY = [x: number, y: number];
export type XYZ = [x: number, y: number, z: number];
/** Each from 0 to 255. */
export type Colour = [red: number, green: number, blue: number];

// prettier-ignore
export type StateName =
  | "resting" | "spinning" | "rolling" | "sliding" | "airborne" | "pocketed" | "off_table" | "removed";

// prettier-ignore
export type EventKind =
  | "strike" | "ball" | "cushion" | "pocket" | "transition" | "bounce" | "off_table" | "pocket_back" | "returned"
  | "set_down" | "crossed" | "cushion_stalled" | "double_hit" | "push" | "graze" | "miscue";

export interface BallEvent {
  time: number;
  kind: EventKind;
  ball: number;
  /** The other ball, the cushion or the pocket; or for a transition, an index into `names().states`. */
  other: number | null;
  /** The first ball's centre. */
  position: XYZ;
  /** The closing speed of an impact, the cue's in a strike, and otherwise the ball's. */
  speed: number;
}

/** A sound to play. Impacts that the ear would hear as one are merged. */
export interface Knock {
  kind: "cue" | "ball" | "cushion" | "pocket" | "bounce";
  /** How far into the step it came. */
  delay: number;
  speed: number;
  position: XYZ;
}

/** The balls after a step. The arrays are the caller's to keep, or to transfer from a worker. */
export interface Frame {
  /** The events' clock. A game's stops between shots, unless it is scored by time. */
  time: number;
  /** Whether any ball in play still moves or spins. */
  is_moving: boolean;
  /** Seven numbers a ball: its centre's x, y and z, and its quaternion's x, y, z and w. A potted ball falls. */
  poses: Float64Array;
  /** 1 for each ball to draw: it is in play, or still falling. */
  shown: Uint8Array;
  /** For each ball, an index into `names().states`. */
  states: Uint8Array;
  events: BallEvent[];
  knocks: Knock[];
}

/** A flat shape, raised from `bottom` to `top`. A pocket is the empty shaft, and pockets come in their own order. */
export interface Solid {
  part: "cloth" | "cushion" | "rail" | "pocket" | "obstacle";
  /** Anticlockwise, and the last point is joined to the first. */
  outline: XY[];
  /** Clockwise. */
  holes: XY[][];
  bottom: number;
  top: number;
}

export interface Look {
  /** Within a sentence: "the 8", "the pink". */
  name: string;
  radius: number;
  colour: Colour;
  number: number | null;
  striped: boolean;
  spotted: boolean;
}

/** The table as it is simulated, and how its balls look. */
export interface Drawing {
  solids: Solid[];
  diamonds: XYZ[];
  /** What is marked on the cloth. */
  lines: XY[][];
  spots: XY[];
  /** The lowest and highest corners of all the solids. */
  bounds: [XY, XY];
  cloth: Colour;
  /** Each ball's. */
  looks: Look[];
}

/** Where a stroke would send the balls. */
export interface Paths {
  /** `points` has the x, y and z of the ball's centre, flat. */
  paths: { ball: number; points: number[] }[];
  /** In an aim line, where the cue ball first touches something, or else stops. */
  ghost: XYZ | null;
  /** The ball that it hits there. */
  hit: number | null;
  /** Whether it drops or leaves the table, having touched nothing. */
  is_lost: boolean;
}

export interface Measurements {
  preset: string;
  size: XY;
  /** The centre of each. */
  pockets: XY[];
  ball_radius: number;
  ball_mass: number;
  cushion_height: number;
  gravity: number;
  sliding_friction: number;
  rolling_friction: number;
  spin_deceleration: number;
}
