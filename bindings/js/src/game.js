// A cue game, with its referee and its computers.

/** @import * as Api from "../types/index.js" */
/** @import * as Native from "../wasm/pool.js" */

import { frame, parsedOrNull, played } from "./answers.js";
import * as check from "./arguments.js";
import { Handle, heed, names, native } from "./native.js";

/** @implements {Api.Game} */
export class Game {
  /** @type {Handle<Native.Game>} */
  #handle;

  /** @param {Api.Scene | string | Native.Game} scene */
  constructor(scene) {
    const { Game } = native();
    this.#handle = new Handle("Game", scene instanceof Game ? scene : heed(Game.read(check.sceneText(scene))));
  }

  /** @type {typeof Api.Game.restore} */
  static restore(stored) {
    return new Game(native().Game.restore(check.text("stored", stored)));
  }

  // Or else it would pass for an empty scene.
  get [Symbol.toStringTag]() {
    return "Game";
  }

  get #game() {
    return this.#handle.held;
  }

  situation() {
    return JSON.parse(this.#game.situation());
  }

  positions() {
    return this.#game.positions();
  }

  table() {
    return JSON.parse(this.#game.table());
  }

  drawing() {
    return JSON.parse(this.#game.drawing());
  }

  rulings() {
    return JSON.parse(this.#game.rulings());
  }

  lastRuling() {
    return parsedOrNull(this.#game.last_ruling());
  }

  /** @type {Api.Game["play"]} */
  play(shot, player) {
    return played(this.#game.play(check.object("shot", shot), check.optional(check.whole, "player", player)));
  }

  /** @type {Api.Game["playComputers"]} */
  playComputers(turns) {
    const most = check.optional(check.whole, "turns", turns);
    const moves = [];
    while (moves.length !== most) {
      const flat = this.#game.play_computer();
      if (!flat) break;
      moves.push(played(flat));
    }
    return moves;
  }

  /** @type {Api.Game["suggest"]} */
  suggest(level = "hard", options = {}) {
    const { noise, seed = 0 } = check.fields("options", options, ["noise", "seed"]);
    const hand = check.optional(check.json, "noise", noise);
    return JSON.parse(this.#game.suggest(check.text("level", level), hand, check.seed("seed", seed)));
  }

  undo() {
    return this.#game.undo();
  }

  /** @type {Api.Game["passTime"]} */
  passTime(seconds) {
    return parsedOrNull(this.#game.pass_time(check.number("seconds", seconds)));
  }

  get waiting() {
    return names().waits[this.#game.waiting()];
  }

  /** @type {Api.Game["begin"]} */
  begin(shot, player) {
    this.#game.begin(check.object("shot", shot), check.optional(check.whole, "player", player));
  }

  /** @type {Api.Game["step"]} */
  step(seconds) {
    const step = this.#game.step(check.number("seconds", seconds));
    return { ...frame(step.frame), ruling: step.hasEnded ? this.lastRuling() : null };
  }

  /** @type {Api.Game["think"]} */
  think(simulations) {
    return this.#game.think(check.slice(simulations));
  }

  get progress() {
    return this.#game.progress() ?? null;
  }

  due() {
    return parsedOrNull(this.#game.due());
  }

  playDue() {
    this.#game.play_due();
  }

  /** @type {Api.Game["nearestPlace"]} */
  nearestPlace(place) {
    const found = this.#game.nearest_place(check.point("place", place));
    return found ? [found[0], found[1]] : null;
  }

  plainStroke() {
    return parsedOrNull(this.#game.plain_stroke());
  }

  /** @type {Api.Game["address"]} */
  address(shot) {
    return JSON.parse(this.#game.address(check.object("shot", shot)));
  }

  /** @type {Api.Game["guide"]} */
  guide(shot) {
    return JSON.parse(this.#game.guide(check.object("shot", shot)));
  }

  /** @type {Api.Game["forecast"]} */
  forecast(shot) {
    return JSON.parse(this.#game.forecast(check.object("shot", shot)));
  }

  toScene() {
    return JSON.parse(this.#game.to_scene());
  }

  save() {
    return this.#game.save();
  }

  store() {
    return this.#game.store();
  }

  clone() {
    return new Game(this.#game.copy());
  }

  free() {
    this.#handle.free();
  }
}
