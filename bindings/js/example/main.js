// A game against the computer. The library says what happens next, and this loop shows it.

/** @import { Scene, Shot } from "pool-sim" */

import { Game, init, names } from "pool-sim";

import { Aim } from "./aim.js";
import { Balls } from "./balls.js";
import { listen } from "./controls.js";
import { Cue, Guide } from "./cue.js";
import { say, showSituation, showStroke } from "./panel.js";
import { Speaker } from "./speaker.js";
import { Stage } from "./stage.js";
import { buildTable } from "./table.js";

/** In seconds: how long the computer is seen to aim, and how long the cue takes to reach the ball. */
const [PONDER, SWING] = [1, 0.12];
/** Of each frame, for thinking. */
const THOUGHT_MS = 8;
const TRAVELLING = ["rolling", "sliding", "airborne"];

/** The address says what to play: `?game=nine-ball&level=hard&seed=7`, or a whole `?scene=` as JSON. */
function open() {
  const asked = new URLSearchParams(location.search);
  const players = [{ name: "Player" }, { name: "Computer", level: asked.get("level") ?? "easy" }];
  const seed = Number(asked.get("seed") ?? Date.now());
  /** @type {Scene} */
  const scene = { game: { kind: asked.get("game") ?? "eight-ball", players, seed } };
  return reopen() ?? new Game(asked.get("scene") ?? scene);
}

/** A reload goes on from the same moment, unless the browser keeps nothing or the library has changed. */
function reopen() {
  try {
    return Game.restore(sessionStorage.getItem(location.href) ?? "");
  } catch {
    return null;
  }
}

/** @param {() => boolean} slice says whether the work is done */
function workBriefly(slice) {
  const end = performance.now() + THOUGHT_MS;
  while (!slice() && performance.now() < end);
}

/** @param {Game} game */
function play(game) {
  const drawing = game.drawing();
  const [stage, speaker, aim] = [new Stage(drawing), new Speaker(), new Aim(game)];
  const [balls, cue, guide] = [new Balls(drawing), new Cue(), new Guide(game, drawing)];
  stage.scene.add(buildTable(drawing), balls, cue, guide);

  /** The stroke that the cue is about to make, and the seconds until it lands. @type {{shot: Shot, left: number} | null} */
  let swing = null;
  let situation = game.situation();
  const mayAct = () => game.waiting === "person" && !swing;

  function startTurn() {
    situation = game.situation();
    aim.reset(situation);
    showSituation(game, situation, drawing, (id) => {
      if (!mayAct()) return;
      game.play({ choose: id });
      startTurn();
    });
  }

  function shoot() {
    if (mayAct() && aim.shot) swing = { shot: aim.shot, left: SWING };
  }

  /** @param {number} seconds */
  function advance(seconds) {
    if (game.waiting === "computer") workBriefly(() => game.think(10));
    else if (mayAct()) workBriefly(() => aim.seekHint(10));
    const due = game.due();
    if (due) swing ??= { shot: due, left: PONDER + SWING };
    if (!swing || (swing.left -= seconds) > 0) return;
    if (due) game.playDue();
    else game.begin(swing.shot);
    swing = null;
    if (game.waiting !== "balls") startTurn();
  }

  let [lastTime, pace] = [performance.now(), 1];
  function showFrame() {
    const seconds = Math.min((performance.now() - lastTime) / 1000, 1);
    lastTime = performance.now();
    const frame = game.step(seconds * pace);
    // Nobody wants to wait while a ball spins on the spot.
    const states = Array.from(frame.states, (state) => names().states[state]);
    pace = states.includes("spinning") && !states.some((state) => TRAVELLING.includes(state)) ? 4 : 1;
    speaker.play(frame.knocks);
    if (frame.ruling) startTurn();
    advance(seconds);

    const shot = swing?.shot ?? (mayAct() ? aim.shot : null);
    const isMine = shot !== null && game.waiting === "person";
    balls.show(frame);
    const cueBall = balls.hold(situation.cue_ball, shot?.place);
    cue.show(shot, cueBall, drawing.looks[situation.cue_ball].radius, Math.min((swing?.left ?? 1) / SWING, 1));
    guide.show(isMine ? shot : null, aim.isInHand ? cueBall : null, balls.positionOf(aim.calledBall));
    showStroke(mayAct() ? "person" : swing ? "move" : game.waiting, aim, situation);
    stage.show(
      seconds,
      isMine ? { from: cueBall, aim: shot.aim ?? 0 } : null,
      JSON.stringify([shot, swing, [...frame.poses]]),
    );
    requestAnimationFrame(showFrame);
  }

  listen({ stage, speaker, aim, mayAct, shoot, cueBall: () => balls.hold(situation.cue_ball) });
  addEventListener("pagehide", () => sessionStorage.setItem(location.href, game.store()));
  startTurn();
  showFrame();
}

try {
  await init();
  play(open());
} catch (error) {
  say(`The game cannot start: ${error instanceof Error ? error.message : error}`);
}
