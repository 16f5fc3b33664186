import type { BallEvent, Drawing, Frame, Measurements, Paths, XY } from "./drawing.js";
import type { More, Noise, Point, Scene, Shot } from "./scenes.js";

/** The referee's word on an action. */
export interface Ruling {
  player: number;
  /** What happened and what follows, in sentences. */
  reason: string;
  /** Such as "scratch" or "no_contact". */
  foul?: string | null;
  /** Plays the action again. */
  shot: Shot;
}

export interface Played extends Ruling {
  /** Timed from the stroke. */
  events: BallEvent[];
}

/** A line of the scoreboard. */
export interface Side {
  name: string;
  score: number;
  /** Those that it has won, in a match. */
  racks: number | null;
  /** A few words, such as "solids", or none. */
  detail: string;
  /** Its own balls that are still on the table. */
  balls: number[];
  /** The only pocket that counts for it. */
  pocket: number | null;
}

/** All that a front end shows and asks. In doubles, players 0 and 2 are side 0. */
export interface Situation extends More {
  kind: string;
  /** The name of each. */
  players: string[];
  /** The name of each, such as "the 8". */
  balls: string[];
  sides: Side[];
  scores: number[];
  turn: number;
  /** What to do next, in words. */
  prompt: string;
  is_break: boolean;
  is_over: boolean;
  /** A side. */
  winner: number | null;
  /** In a match: the racks that each side has, and between racks, the side that won the last. */
  racks: number[] | null;
  rack_winner: number | null;
  cue_ball: number;
  /** The balls that may be hit first. */
  balls_on: number[];
  /** Where the cue ball may be placed. */
  in_hand: "anywhere" | "kitchen" | "d" | "baulk" | null;
  /** What the striker names, and the index of each ball that may be named. */
  call: "ball" | "ball_and_pocket" | null;
  callable: number[];
  may_play_safe: boolean;
  may_push_out: boolean;
  choices: { id: string; label: string }[];
  /** Whether a choice must be taken. If not, a stroke declines them. */
  must_choose: boolean;
  /** The seconds on the shot clock, while it runs. */
  time_left: number | null;
  /** Whether `{ extend: true }` may be played. */
  may_extend: boolean;
}

/**
 * What a game needs next: a person must `begin`, the computer must `think`, its move must be played by `playDue`, or
 * the balls must `step`. A game that is over waits for nobody.
 */
export type Waiting = "person" | "computer" | "move" | "balls" | "nobody";

/** A cue game, with its referee and its computers. Its shots are in metres, whatever the scene's units. */
export class Game {
  /** A game's name, a scene's game before its shots, or the text of a saved game. */
  constructor(scene: Scene | string);
  /** Opens what was {@link store}d. It goes on with the same bits. */
  static restore(stored: string): Game;

  situation(): Situation;
  /** The x and y of each ball between shots, or NaN for one that is out of play. */
  positions(): Float64Array;
  table(): Measurements;
  drawing(): Drawing;
  rulings(): Ruling[];
  lastRuling(): Ruling | null;

  /** Plays a shot to its end, for `player` or else for whoever has the turn. */
  play(shot: Shot, player?: number): Played;
  /** Has the computers act until a person has the turn or the game ends, or at most `turns` times. */
  playComputers(turns?: number): Played[];
  /** What a computer would do now, by default a "hard" one, with the shake of its hand. */
  suggest(level?: string, options?: { noise?: Noise; seed?: number | bigint }): Shot;
  /** Takes back a person's last stroke or choice, with the computers' replies, and says whether there was one. */
  undo(): boolean;
  /** Runs the shot clock for so many seconds of real time. If it runs out, the timeout is played, and has a ruling. */
  passTime(seconds: number): Ruling | null;

  get waiting(): Waiting;
  /** As {@link play}, but a stroke is only begun. */
  begin(shot: Shot, player?: number): void;
  /** Call it in every frame, at rest too. It has a ruling when a shot has just ended. */
  step(seconds: number): Frame & { ruling: Ruling | null };
  /** Lets the computer try at most so many more strokes, and says whether its move is due. Slices never change it. */
  think(simulations: number): boolean;
  /** How far the computer has got, from 0 to 1, while it thinks. */
  get progress(): number | null;
  /** The move that the computer has decided on. */
  due(): Shot | null;
  /** Begins that move. */
  playDue(): void;

  /** A legal place for the ball in hand: this one, or one close to it. */
  nearestPlace(place: Point): XY | null;
  /** A stroke that is no foul and tries for no pot, to start a person's aim from. */
  plainStroke(): Shot | null;
  /** The stroke with its cue raised clear of the balls and the rails, and with any call that it needs guessed. */
  address(shot: Shot): Shot;
  /** The aim line: to the first contact, and then a short way for both balls. */
  guide(shot: Shot): Paths;
  /** Every ball's path to rest. */
  forecast(shot: Shot): Paths;

  /** The position, with all that the rules need to play on. */
  toScene(): Scene;
  /** The text of a saved game, with all its past. A shot in motion is saved as it will end. */
  save(): string;
  /** The game at this very moment, even in mid-shot: for rollback, or a late joiner. The shot clock starts again. */
  store(): string;
  clone(): Game;
  /** Gives back its memory now, and not when it is collected. */
  free(): void;
}
