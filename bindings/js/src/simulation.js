// Balls on a table with no rules.

/** @import * as Api from "../types/index.js" */
/** @import { Sandbox } from "../wasm/pool.js" */

import { events, frame } from "./answers.js";
import * as check from "./arguments.js";
import { Handle, heed, native } from "./native.js";

/** @implements {Api.Simulation} */
export class Simulation {
  /** @type {Handle<Sandbox>} */
  #handle;

  /** @param {Api.Scene | string | Sandbox} scene */
  constructor(scene = {}) {
    const { Sandbox } = native();
    const sandbox = scene instanceof Sandbox ? scene : heed(Sandbox.read(check.sceneText(scene)));
    this.#handle = new Handle("Simulation", sandbox);
  }

  /** @type {typeof Api.Simulation.restore} */
  static restore(stored) {
    return new Simulation(native().Sandbox.restore(check.text("stored", stored)));
  }

  // Or else it would pass for an empty scene.
  get [Symbol.toStringTag]() {
    return "Simulation";
  }

  get #sandbox() {
    return this.#handle.held;
  }

  get time() {
    return this.#sandbox.time();
  }

  get isMoving() {
    return this.#sandbox.is_moving();
  }

  motions() {
    return this.#sandbox.motions();
  }

  table() {
    return JSON.parse(this.#sandbox.table());
  }

  drawing() {
    return JSON.parse(this.#sandbox.drawing());
  }

  /** @type {Api.Simulation["addBall"]} */
  addBall(ball) {
    const given = check.fields("ball", ball, ["position", "height", "velocity", "spin", "mass", "radius", "colour"]);
    return this.#sandbox.add_ball(
      check.point("ball.position", given.position),
      check.vector("ball.velocity", given.velocity),
      check.vector("ball.spin", given.spin),
      check.sparse("ball", given, ["height", "mass", "radius"]),
      check.optional(check.text, "ball.colour", given.colour),
    );
  }

  /** @type {Api.Simulation["placeBall"]} */
  placeBall(ball, position) {
    this.#sandbox.place_ball(check.whole("ball", ball), check.point("position", position));
  }

  /** @type {Api.Simulation["removeBall"]} */
  removeBall(ball) {
    this.#sandbox.remove_ball(check.whole("ball", ball));
  }

  /** @type {Api.Simulation["setMotion"]} */
  setMotion(ball, velocity, spin) {
    this.#sandbox.set_motion(check.whole("ball", ball), check.vector("velocity", velocity), check.vector("spin", spin));
  }

  /** @type {Api.Simulation["strike"]} */
  strike(stroke, options) {
    this.#sandbox.strike(...striking(stroke, options));
  }

  /** @type {Api.Simulation["raised"]} */
  raised(stroke, options) {
    const [ball, row] = striking(stroke, options);
    const [aim, speed, side, top, elevation] = this.#sandbox.raised(ball, row);
    return { aim, speed, side, top, elevation };
  }

  /** @type {Api.Simulation["guide"]} */
  guide(stroke, options) {
    return JSON.parse(this.#sandbox.guide(...striking(stroke, options)));
  }

  /** @type {Api.Simulation["forecast"]} */
  forecast(stroke, options) {
    return JSON.parse(this.#sandbox.forecast(...striking(stroke, options)));
  }

  /** @type {Api.Simulation["step"]} */
  step(seconds) {
    return frame(this.#sandbox.step(check.number("seconds", seconds)));
  }

  /** @type {Api.Simulation["run"]} */
  run(...until) {
    return events(this.#sandbox.run(until.map((kind) => check.text("until", kind))));
  }

  toScene() {
    return JSON.parse(this.#sandbox.to_scene());
  }

  store() {
    return this.#sandbox.store();
  }

  clone() {
    return new Simulation(this.#sandbox.copy());
  }

  free() {
    this.#handle.free();
  }
}

/**
 * @param {unknown} stroke
 * @param {unknown} options
 * @returns {[ball: number, stroke: Float64Array, cue: Float64Array]}
 */
function striking(stroke, options = {}) {
  const { ball = 0, cue } = check.fields("options", options, ["ball", "cue"]);
  return [check.whole("ball", ball), check.stroke("stroke", stroke), check.cue(cue)];
}
