// The stroke that the player is setting up.

/** @import { Call, Game, Shot, Situation } from "pool-sim" */

import { Analysis } from "pool-sim";

/** How many simulations a hint takes. */
const HINT_BUDGET = 4000;

export class Aim {
  /** What the player has asked for. @type {Shot} */
  wish = {};
  /** The same with the cue raised clear and the call made, or null if no stroke can be played. @type {Shot | null} */
  shot = null;
  /** The index of the ball that is called, or -1. */
  calledBall = -1;
  /** What the last hint said. */
  advice = "";
  #game;
  #looks;
  #situation;
  /** @type {Analysis<{budget: number}> | null} */
  #hint = null;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#looks = game.drawing().looks;
    this.#situation = game.situation();
  }

  get isInHand() {
    return this.#situation.in_hand !== null;
  }

  /** @param {Situation} situation */
  reset(situation) {
    this.#situation = situation;
    const mayStrike = this.#game.waiting === "person" && !situation.must_choose;
    this.#set(mayStrike ? { aim: 0, speed: 2, ...this.#game.plainStroke() } : {});
  }

  /** @param {Shot} change */
  change(change) {
    // A hint may have raised the cue, and no control lowers it.
    const elevation = "aim" in change ? undefined : this.wish.elevation;
    if (this.shot) this.#set({ ...this.wish, elevation, ...change });
  }

  /** @param {number} degrees anticlockwise */
  turn(degrees) {
    this.change({ aim: (this.wish.aim ?? 0) + degrees });
  }

  /** @param {{x: number, y: number}} near */
  place({ x, y }) {
    const place = this.#game.nearestPlace([x, y]);
    if (place) this.change({ place });
  }

  /** The call as it stands, whether guessed from the aim or made by the player. */
  get call() {
    return /** @type {Call | undefined} */ (this.shot?.call);
  }

  callNextBall() {
    const { callable } = this.#situation;
    const next = callable[(callable.indexOf(this.calledBall) + 1) % callable.length];
    this.change({ call: { ...this.call, ball: this.#looks[next].number ?? next } });
  }

  callNextPocket() {
    if (!this.call) this.callNextBall();
    const pocket = ((this.call?.pocket ?? -1) + 1) % this.#game.table().pockets.length;
    if (this.call) this.change({ call: { ...this.call, pocket } });
  }

  askHint() {
    if (!this.shot || this.#hint) return;
    this.#hint = new Analysis(this.#game, { budget: HINT_BUDGET });
    this.advice = "Looking for a shot…";
  }

  /**
   * Works on the hint, and takes it up when it is ready. Says whether there is no more to do.
   * @param {number} simulations
   */
  seekHint(simulations) {
    if (this.#hint?.work(simulations)) {
      const best = this.#hint.answer().candidates.find(({ shot }) => shot.speed !== undefined);
      this.#set(best?.shot ?? this.wish);
      this.advice = best ? `${best.words}.` : "No good stroke was found.";
    }
    return !this.#hint;
  }

  /** @param {Shot} wish */
  #set(wish) {
    this.#hint?.free();
    this.#hint = null;
    this.advice = "";
    this.wish = wish;
    this.shot = wish.speed === undefined ? null : this.#game.address(wish);
    this.calledBall = this.call ? this.#indexOf(this.call.ball) : -1;
  }

  /** @param {Call["ball"]} called a number, a name, or an index */
  #indexOf(called) {
    if (typeof called === "string") return this.#situation.balls.findIndex((name) => name.endsWith(called));
    const numbered = this.#looks.findIndex(({ number }) => number === called);
    return numbered < 0 ? called : numbered;
  }
}
