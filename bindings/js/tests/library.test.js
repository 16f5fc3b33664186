// Scenes, batches, stepping, games and analysis, held to the command and to closed forms.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Analysis, Game, Simulation, analyse, init, names, play, shake, simulate } from "pool-sim";

import { SCENES, pool } from "./support.js";

await init();

const CUT = SCENES[0];
const PLACES = CUT.balls.map(({ position }) => position);
const RIVALS = { game: { kind: "nine-ball", seed: 7, players: ["human", { level: "easy" }] } };
const near = (found, expected, tolerance) =>
  assert.ok(Math.abs(found - expected) < tolerance, `${found} ≠ ${expected}`);

test("the scenes that all bindings share give the command's bits", () => {
  assert.ok(SCENES.length > 10);
  assert.deepEqual(
    SCENES.map((scene) => simulate(scene)),
    pool("simulate", SCENES),
  );
});

test("the options are the command's flags", () => {
  const flags = ["--until=1", "--sample=10", "--motion", "--contacts"];
  assert.deepEqual(
    [simulate(CUT, { until: 1, sample: 10, motion: true, contacts: true })],
    pool("simulate", [CUT], ...flags),
  );
  const scene = { ...RIVALS, shots: [{ aim: 180, speed: 0.1 }] };
  const ours = simulate(JSON.stringify(scene), { seed: 2n ** 64n - 1n, answer: true });
  assert.deepEqual([ours], pool("simulate", [scene], "--seed=18446744073709551615", "--answer"));
});

test("a batch has the command's bits, in any of its forms", () => {
  const strokes = shake(Array(40).fill({ aim: 1, speed: 4, top: 0.2 }), { noise: 10, seed: 1 });
  const shots = Array.from({ length: 40 }, (_, row) => {
    const [aim, speed, side, top, elevation] = strokes.subarray(5 * row);
    return { aim, speed, side, top, elevation };
  });
  const options = { table: "pool-8ft", physics: { rolling_friction: 0.012 }, cue: { mass: 0.6 } };
  const results = pool(
    "simulate",
    shots.map((shot) => ({ ...CUT, ...options, shots: [shot] })),
  );
  const balls = results.flatMap((result) => result.balls);
  const batch = play(PLACES, strokes, { ...options, events: true, times: [0] });
  assert.deepEqual(
    [...batch.positions],
    balls.flatMap(({ position }) => position.slice(0, 2)),
  );
  assert.deepEqual(
    [...batch.pocketed],
    balls.map(({ state }) => Number(state === "pocketed")),
  );
  assert.ok(batch.pocketed.includes(1));
  assert.deepEqual(
    [...batch.time],
    results.map(({ time }) => time),
  );
  assert.deepEqual(
    Array.from(batch.events.kind, (kind, at) => [batch.events.shot[at], names().events[kind], batch.events.time[at]]),
    results.flatMap(({ events }, row) => events.map(({ kind, time }) => [row, kind, time])),
  );
  assert.deepEqual([...batch.paths.subarray(9, 11)], PLACES[1]);

  const layouts = Array(40).fill(PLACES);
  assert.deepEqual(play(layouts, shots, options).positions, batch.positions);
  assert.deepEqual(
    play(Float64Array.from(layouts.flat(2)), [...strokes], { ...options, balls: 2 }).positions,
    batch.positions,
  );
  assert.deepEqual([...play(PLACES, CUT.shots[0], { out: [0, 1] }).first_hit], [-1]);
});

test("steps, clones and stored simulations all end as the scene does", () => {
  const simulation = new Simulation(CUT);
  simulation.strike(CUT.shots[0]);
  assert.equal(simulation.clone().run("ball").at(-1).other, 1);
  const events = simulation.step(0.4).events;
  const restored = Simulation.restore(simulation.store());
  while (simulation.isMoving) events.push(...simulation.step(1 / 7).events);
  restored.run();
  const [result] = pool("simulate", [CUT]);
  for (const ended of [simulation, restored])
    assert.deepEqual([...ended.motions().subarray(9, 12)], result.balls[1].position);
  assert.deepEqual(
    events.map(({ kind, time }) => [kind, time]),
    result.events.map(({ kind, time }) => [kind, time]),
  );
});

test("a simulation keeps its scene's cue", () => {
  const scene = { ...CUT, cue: { mass: 0.7 } };
  const simulation = Simulation.restore(new Simulation(scene).store());
  assert.equal(simulation.toScene().cue.mass, 0.7);
  simulation.strike(CUT.shots[0]);
  simulation.run();
  assert.deepEqual([...simulation.motions().subarray(0, 3)], simulate(scene).balls[0].position);
});

test("a rolling ball turns by its distance over its radius, from the first step", () => {
  const simulation = new Simulation("pool-8ft");
  const radius = simulation.table().ball_radius;
  const ball = simulation.addBall({ position: [0.5, 0.5], colour: "navy" });
  simulation.setMotion(ball, [0.3, 0], [0, 0.3 / radius]);
  const { poses, states } = simulation.step(0.2);
  const half = (poses[0] - 0.5) / radius / 2;
  [0, Math.sin(half), 0, Math.cos(half)].forEach((part, at) => near(poses[3 + at], part, 1e-9));
  assert.equal(names().states[states[0]], "rolling");
  assert.deepEqual(simulation.drawing().looks[0].colour, [0, 0, 128]);
  simulation.removeBall(ball);
  assert.deepEqual([...simulation.step(0).shown], [0]);
  simulation.placeBall(ball, [1, 1]);
  assert.deepEqual(simulation.toScene().balls[0].position, [1, 1]);
});

test("a pot is foreseen, heard, and seen to fall", () => {
  const simulation = new Simulation({ balls: [{ position: [1.27, 0.9] }, { position: [1.27, 0.4] }] });
  const stroke = simulation.raised({ aim: 270, speed: 1.5, top: -0.3 });
  const { hit, ghost } = simulation.guide(stroke);
  assert.equal(hit, 1);
  near(ghost[1], 0.4 + 2 * simulation.table().ball_radius, 1e-6);
  assert.ok(
    simulation
      .forecast(stroke)
      .paths.find(({ ball }) => ball === 1)
      .points.at(-2) < 0,
  );
  simulation.strike(stroke);
  const frames = Array.from({ length: 300 }, () => simulation.step(1 / 60));
  assert.deepEqual(frames.flatMap(({ knocks }) => knocks.map(({ kind }) => kind)).slice(0, 3), [
    "cue",
    "ball",
    "pocket",
  ]);
  assert.ok(frames.some(({ poses, shown }) => shown[1] && poses[9] < 0));
  assert.deepEqual([...frames.at(-1).shown], [1, 0]);
  assert.deepEqual([frames[0].time, frames[0].is_moving, frames.at(-1).is_moving], [1 / 60, true, false]);
});

test("every game plays the command's opening, and has a drawing", () => {
  assert.ok(names().games.includes("snooker"));
  for (const kind of names().games) {
    const game = new Game(kind);
    const { must_choose: mustChoose, choices } = game.situation();
    const shot = mustChoose ? { choose: choices[0].id } : game.address(game.plainStroke());
    const [result] = pool("simulate", [{ game: kind, shots: [shot] }]);
    assert.equal(game.play(shot).reason, result.game.rulings[0].reason, kind);
    assert.deepEqual(
      game.situation().sides.map(({ score }) => score),
      result.game.scores,
      kind,
    );
    assert.equal(game.drawing().looks.length, result.balls.length, kind);
  }
});

test("a frame loop plays the same game as the command, through a late joiner", () => {
  const scene = SCENES.find(({ name }) => name === "two computers finish a rack");
  let game = new Game(scene);
  const reasons = [];
  for (let frames = 0; game.waiting !== "nobody"; frames++) {
    if (game.waiting === "computer" && !game.think(50)) assert.ok(game.progress >= 0 && game.due() === null);
    else if (game.waiting === "move") game.playDue();
    const { ruling } = game.step(0.3);
    if (ruling) reasons.push(ruling.reason);
    if (game.waiting === "balls" && frames % 10 === 0) game = Game.restore(game.store());
  }
  const [result] = pool("simulate", [scene]);
  assert.deepEqual(
    reasons,
    result.game.rulings.map(({ reason }) => reason),
  );
  assert.deepEqual([...game.positions().subarray(0, 2)], result.balls[0].position.slice(0, 2));
  assert.equal(game.situation().winner, result.game.winner);
});

test("a game is begun, answered, saved and undone", () => {
  const game = new Game(RIVALS);
  const [opening, twin] = [game.situation(), game.clone()];
  const place = game.nearestPlace([2, 0.5]);
  assert.ok(place[0] <= 0.635 && place[0] > 0.6);
  const shot = { place, aim: 180, speed: 0.1 };
  assert.equal(game.play(shot).foul, "no_contact");
  twin.begin(shot);
  assert.equal(twin.waiting, "balls");
  assert.deepEqual(twin.step(60).ruling, game.lastRuling());
  while (!twin.think(50));
  const [reply] = game.playComputers(1);
  assert.equal(reply.player, 1);
  assert.deepEqual(twin.playComputers(1)[0].shot, reply.shot, "a move that is already due is played too");
  assert.deepEqual(new Game(game.save()).rulings(), game.rulings());
  assert.deepEqual(new Game(game.toScene()).positions(), game.positions());
  assert.ok(game.undo());
  assert.equal(game.situation().prompt, opening.prompt);
  assert.deepEqual(game.playComputers(), []);
  assert.ok(game.suggest("easy").speed > 0);
});

test("a match counts its racks, and its shot clock runs out", () => {
  const game = new Game({ game: { kind: "nine-ball", race: 2, shot_clock: 30 } });
  assert.equal(game.passTime(20), null);
  assert.deepEqual([game.situation().time_left, game.situation().may_extend], [10, true]);
  assert.equal(game.passTime(10).foul, "timeout");
  game.play({ concede: true }, 0);
  assert.deepEqual(
    game.situation().sides.map(({ racks }) => racks),
    [0, 1],
  );
  assert.equal(game.situation().is_over, false);
});

test("addressing a stroke raises the cue over a ball behind, and calls the pocket ahead", () => {
  const scene = SCENES.find(({ name }) => name === "a called pot in mid-game");
  const game = new Game({ ...scene, game: { ...scene.game, calls: "all" } });
  assert.deepEqual(game.address({ place: [1.27, 0.7], aim: 270, speed: 1.5 }).call, { ball: 12, pocket: 1 });
  assert.ok(game.address({ place: [1.08, 0.5], aim: 0, speed: 1 }).elevation > 20);
  assert.deepEqual(
    game.situation().callable.map((ball) => game.drawing().looks[ball].number),
    [12],
  );
});

test("an analysis is the command's, at once or in slices", () => {
  const scene = { game: "nine-ball", shots: [{ speed: 6 }] };
  const [expected] = pool("analyse", [scene], "--budget=600", "--candidates=2");
  assert.deepEqual(analyse(scene, { budget: 600, candidates: 2 }), expected);
  const game = new Game(scene);
  game.play(scene.shots[0]);
  const analysis = new Analysis(game, { budget: 600, candidates: 2 });
  assert.equal(analysis.work(1), false);
  while (!analysis.work(17)) assert.ok(analysis.progress <= 1);
  assert.deepEqual(analysis.answer(), expected);
  assert.deepEqual(
    [analyse(game, { review: true, budget: 200 })],
    pool("analyse", [scene], "--review", "--budget=200"),
  );
});
