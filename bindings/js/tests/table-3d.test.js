// The 3D table, played by mouse, keys and touch. With WHOLE_RACK=1 the game starts from the break, and takes minutes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { Game, init } from "pool-sim";

import { PACKAGE, ROOT, launch, newPage, serve } from "./support.js";

await init();
const browser = await launch();
after(() => browser.close());

const SCREENSHOTS = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "screenshots");
/** As strict as the match server's. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src data:";
// Few pixels, since there is no graphics card.
const DESKTOP = { viewport: { width: 800, height: 480 }, deviceScaleFactor: 0.5 };
const PHONE = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 0.5, hasTouch: true, isMobile: true };
const PLAYERS = [{ name: "Player" }, { name: "Computer", level: "easy" }];
const MIDDLE = [1.27, 0.635];

/** Runs in the page: time passes quickly, sounds are counted, and triangles are drawn only for a screenshot. */
function prepare() {
  const now = performance.now.bind(performance);
  performance.now = () => 5 * now();
  for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...what) {
      if (window.isDrawing) draw.apply(this, what);
    };
  }
  const { start } = AudioBufferSourceNode.prototype;
  window.sounds = 0;
  AudioBufferSourceNode.prototype.start = function (...times) {
    window.sounds++;
    start.apply(this, times);
  };
}

async function open(t, device, scene) {
  const url = await serve(t, join(PACKAGE, "example/dist"), { "Content-Security-Policy": POLICY });
  const page = await newPage(t, browser, url, device);
  await page.addInitScript(prepare);
  await page.goto(`${url}?${new URLSearchParams({ scene: JSON.stringify(scene) })}`);
  await waiting(page, "person");
  return page;
}

const waiting = (page, ...states) => page.waitForSelector(states.map((state) => `body[data-waiting=${state}]`).join());
const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

/** The game as the page would keep it over a reload. */
async function gameOf(page) {
  const stored = await page.evaluate(() => {
    dispatchEvent(new Event("pagehide"));
    return sessionStorage.getItem(location.href);
  });
  return Game.restore(stored);
}

/** Acts, and waits for the referee's word and any replies. */
async function act(page, action) {
  const before = (await gameOf(page)).rulings().length;
  await action();
  while ((await gameOf(page)).rulings().length === before) await frames(page, 2);
  await frames(page, 2);
  await waiting(page, "person", "nobody");
  return (await gameOf(page)).rulings()[before];
}

async function viewFromAbove(page) {
  await page.getByRole("button", { name: "From above" }).click();
  // The camera settles in three seconds of the page's time, of which a frame counts for one at most.
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    for (let left = 3_000; left > 0;) {
      const before = performance.now();
      await new Promise(requestAnimationFrame);
      left -= Math.min(performance.now() - before, 1_000);
    }
  });
}

/** Draws one frame, keeps a screenshot, and gives the colour at each of some points. */
async function look(page, points) {
  await page.evaluate('window.isDrawing = dispatchEvent(new Event("resize"))');
  await frames(page, 2);
  const png = await page.screenshot({ path: join(SCREENSHOTS, "3d.png") });
  await page.evaluate("window.isDrawing = false");
  return page.evaluate(
    async ([bytes, points]) => {
      const pen = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d");
      pen.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0, innerWidth, innerHeight);
      return points.map(({ x, y }) => [...pen.getImageData(x, y, 1, 1).data.subarray(0, 3)]);
    },
    [[...png], points],
  );
}

test("a game is played to its end by mouse and keys, through a choice and a reload, and another begins", async (t) => {
  const game = { kind: "nine-ball", seed: 1, players: PLAYERS };
  const ending = {
    game: { ...game, choices: ["play_on", "hand_back"], must_choose: true },
    balls: [{ position: [0.5, 0.5] }, { number: 8, position: [1.9, 0.9] }, { number: 9, position: [1.3, 0.3] }],
  };
  const page = await open(t, DESKTOP, process.env.WHOLE_RACK ? { game } : ending);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const choose = () => act(page, () => page.locator("#choices button").first().click());
  if (!process.env.WHOLE_RACK) assert.equal((await choose()).shot.choose, "play_on");

  // A drag to the left and a key turn the cue off the ball, so the computer has a turn.
  const offered = (await gameOf(page)).plainStroke();
  await page.mouse.move(700, 200);
  await page.mouse.down();
  await page.mouse.move(400, 200, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("Shift+ArrowLeft");
  const { shot } = await act(page, () => page.keyboard.press("Space"));
  assert.ok(Math.abs(shot.aim - offered.aim - 20) < 1e-6, `${offered.aim} became ${shot.aim}`);

  while (!(await gameOf(page)).situation().is_over) {
    if (await button("Shoot").isDisabled()) {
      await choose();
      continue;
    }
    await button("Hint").click();
    await frames(page, 2);
    await page.getByText("Looking for a shot").waitFor({ state: "hidden" });
    await act(page, () => button("Shoot").dblclick());
  }
  const ended = await gameOf(page);
  assert.ok(ended.rulings().some(({ player }) => player === 1));
  assert.ok((await page.evaluate("sounds")) > 2);
  await page.reload();
  await waiting(page, "nobody");

  await button("Play again").click();
  await page.getByLabel("Game").selectOption("snooker");
  await button("Start").click();
  await waiting(page, "person");
  assert.equal((await gameOf(page)).situation().kind, "snooker");
});

test("a finger places the ball in hand, aims, sets the spin and calls a pocket", async (t) => {
  const page = await open(t, PHONE, {
    game: { kind: "eight-ball", players: ["human", "human"], in_hand: true, groups: ["solids", "stripes"] },
    balls: [{ position: MIDDLE }, { number: 8, position: [1.27, 0.2] }, { number: 12, position: [0.4, 1] }],
  });
  await viewFromAbove(page);
  // Upright, the screen has x going up and y going left, with the table's middle at its own.
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 195, y: 360 });
  await touch("touchMove", { x: 215, y: 360 });
  await touch("touchMove", { x: 235, y: 360 });
  await touch("touchEnd");
  await page.touchscreen.tap(340, 360);
  await page.locator("#spin").tap({ position: { x: 26, y: 44 } });
  await page.getByRole("button", { name: "Call: the 8" }).waitFor();
  await page.getByRole("button", { name: "Next pocket" }).tap();
  const [ball, cloth] = await look(page, [
    { x: 235, y: 360 },
    { x: 195, y: 300 },
  ]);
  assert.ok(Math.min(...ball) > 140 && cloth[1] > cloth[0] + 50, `the ball is ${ball}, and the cloth ${cloth}`);
  const { shot, reason } = await act(page, () => page.getByRole("button", { name: "Shoot" }).tap());
  assert.ok(Math.abs(shot.place[0] - MIDDLE[0]) < 0.01 && shot.place[1] < MIDDLE[1] - 0.1, String(shot.place));
  assert.ok(Math.abs(shot.aim + 90) < 1 && shot.top < -0.3, JSON.stringify(shot));
  assert.deepEqual(shot.call, { ball: 8, pocket: 2 });
  assert.match(reason, /8 went down/);
  assert.equal((await gameOf(page)).situation().winner, 1);
});
