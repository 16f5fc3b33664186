// Each mistake is a PoolError that names the argument, and nothing is harmed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Analysis, Game, PoolError, Simulation, analyse, init, names, onWarning, play, simulate } from "pool-sim";

const BALLS = { balls: [{ position: [0.6, 0.6] }, { position: [1.2, 0.6] }] };
const PLACES = BALLS.balls.map(({ position }) => position);
const isRefusal = (words) => (error) =>
  error instanceof PoolError && Boolean(assert.match(error.message, words) ?? true);
const refuses = (call, words) => assert.throws(call, isRefusal(words), String(call));

test("nothing works before init, which can be tried again and called twice", async () => {
  for (const call of [names, () => simulate({}), () => new Game({}), () => new Simulation(), () => analyse({})]) {
    refuses(call, /await init\(\)/);
  }
  refuses(() => play(PLACES, { speed: 1 }), /await init\(\)/);
  await assert.rejects(init(new Uint8Array(8)), isRefusal(/did not load/));
  await Promise.all([init(), init()]);
  const simulation = new Simulation(BALLS);
  await init();
  assert.equal(simulation.motions()[0], 0.6);
});

test("a scene is checked before JSON can hide its faults", () => {
  const loop = {};
  loop.table = loop;
  refuses(() => simulate(), /^scene: expected an object.*undefined/);
  refuses(() => simulate([BALLS]), /^scene: .*an array of 1/);
  refuses(() => simulate(Promise.resolve(BALLS)), /^scene: .*a Promise/);
  refuses(() => simulate({ ...BALLS, shots: [{ aim: NaN, speed: 1 }] }), /^scene.shots\[0\].aim: .*NaN/);
  refuses(() => simulate({ ...BALLS, physics: new Map() }), /^scene.physics: .*a Map/);
  refuses(() => simulate(new Game("carom")), /^scene: .*a Game/);
  refuses(() => new Game(new Simulation()), /^scene: .*a Simulation/);
  refuses(() => simulate(loop), /holds itself/);
  refuses(() => simulate("{"), /./);
  refuses(() => simulate({ balls: [{ position: [1, 1], mass: -1 }] }), /balls\[0\].mass: -1 is out of range/);
  refuses(() => simulate(BALLS, { untill: 1 }), /untill: unknown key/);
  refuses(() => simulate(BALLS, { until: "1" }), /^until: .*"1"/);
  refuses(() => simulate(BALLS, { seed: -1 }), /^seed/);
  refuses(() => analyse({ game: "nine-ball" }, { budget: 0 }), /budget/);
  const typed = simulate({ balls: [{ position: Float32Array.of(1, 0.5), mass: undefined }] });
  assert.deepEqual(typed, simulate({ balls: [{ position: [1, 0.5] }] }));
});

test("a repair is a warning, and a listener may throw", () => {
  onWarning((message) => {
    throw new RangeError(message);
  });
  assert.throws(() => simulate({ shotz: [] }), /RangeError: shotz/);
  assert.equal(simulate(BALLS).at_rest, true);
});

test("a batch names the row at fault", () => {
  const strokes = Float64Array.of(0, 1, 0, 0, 0, NaN, 1, 0, 0, 0);
  assert.throws(() => play(PLACES, strokes), { name: "PoolError", row: 1, message: /^row 1: strokes/ });
  refuses(() => play(PLACES, [0, 1, 0]), /^strokes: expected 5 numbers/);
  refuses(() => play(PLACES, { aim: 0 }), /^strokes.speed/);
  refuses(() => play([PLACES, PLACES.slice(1)], { speed: 1 }), /^positions\[1\]: expected 2 balls/);
  refuses(() => play([[1, "1"]], { speed: 1 }), /^positions\[0\]\[1\]/);
  refuses(() => play(PLACES, { speed: 1 }, { out: [false, 256] }), /^out\[1\]/);
  refuses(() => play([], { speed: 1 }), /no ball to strike/);
  refuses(() => play(PLACES, { speed: 1 }, { table: "pool-10ft" }), /pool-9ft/);
  refuses(() => play(PLACES, new Float64Array(5e5), { times: new Float64Array(1e4) }), /no memory/);
  assert.equal(play(PLACES, []).time.length, 0);
});

test("a simulation refuses bad arguments, and stays as it was", () => {
  const simulation = new Simulation(BALLS);
  simulation.step(0);
  const before = simulation.store();
  refuses(() => simulation.step(), /^seconds: .*undefined/);
  refuses(() => simulation.step(-1), /^seconds/);
  refuses(() => simulation.strike({ speed: 1, angle: 3 }), /angle: unknown key/);
  refuses(() => simulation.strike({ speed: 1 }, { ball: 2 }), /no ball 2/);
  refuses(() => simulation.removeBall(2 ** 32), /^ball/);
  refuses(() => simulation.removeBall(0.5), /^ball/);
  refuses(() => simulation.placeBall(0, [1.2, 0.6]), /^position/);
  refuses(() => simulation.setMotion(0, [Infinity, 0]), /^velocity\[0\]/);
  refuses(() => simulation.addBall({ position: [1, 1], mass: NaN }), /^ball.mass/);
  refuses(() => simulation.run("pot"), /no event is called "pot"/);
  refuses(() => Simulation.restore(before.slice(0, -9)), /damaged/);
  assert.equal(simulation.store(), before);
});

test("a game refuses what the rules do, and stays as it was", () => {
  const game = new Game({ game: "eight-ball" });
  game.step(0);
  const before = game.store();
  refuses(() => new Game({ game: "ping-pong" }), /eight-ball/);
  refuses(() => game.play({ place: [2, 0.2], speed: 1 }), /./);
  refuses(() => game.play({ speed: 1 }, 1), /turn/);
  refuses(() => game.begin({ speed: 1, spin: 1 }), /spin/);
  refuses(() => game.begin("break"), /^shot: expected an object/);
  refuses(() => game.address({ resign: true }), /must be a stroke/);
  refuses(() => game.step(-1), /^seconds/);
  refuses(() => game.passTime(-1), /^seconds/);
  refuses(() => game.playComputers("all"), /^turns/);
  refuses(() => game.think(0), /^simulations/);
  refuses(() => game.suggest("genius"), /champion/);
  refuses(() => Game.restore(before.slice(9)), /damaged/);
  assert.equal(game.store(), before);
  game.begin({ speed: 5 });
  refuses(() => game.begin({ speed: 5 }), /still moving/);
});

test("what has been freed says so, and can be freed again", () => {
  const [simulation, game, analysis] = [new Simulation(), new Game({ game: "carom" }), new Analysis({ game: "carom" })];
  for (const thing of [simulation, game, analysis, game]) thing.free();
  refuses(() => simulation.time, /Simulation has been freed/);
  refuses(() => game.step(0), /Game has been freed/);
  refuses(() => analyse(game), /Game has been freed/);
  refuses(() => analysis.work(1), /Analysis has been freed/);
});
