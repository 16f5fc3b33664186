// Playing alone, on a host of plain files.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { easiestPot } from "./support/aim.js";
import { SITE, startStaticHost } from "./support/hosts.js";
import { ON_A_PHONE, PHONE, PHONE_ON_ITS_SIDE, SMALL, Visitor, launch } from "./support/visitor.js";

const [host, browser] = await Promise.all([startStaticHost(), launch()]);
after(() => browser.close().then(host.stop));

const scene = (game) => JSON.stringify({ game });

const ON_THE_REAL_BUILD = { skip: Boolean(process.env.POOL_QUICK) && "a quick build is larger" };

test("the whole page is under 1.5 MB compressed", ON_THE_REAL_BUILD, async (t) => {
  // The 3D table, if it has been built, is a page of its own.
  const names = (await readdir(SITE)).filter((name) => !name.endsWith(".gz") && name !== "3d");
  const sizes = await Promise.all(names.map(async (name) => gzipSync(await readFile(join(SITE, name))).length));
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes in ${names.length} files`);
  assert.ok(names.includes("pool_bg.wasm") && total < 1_500_000, `${total} bytes`);
});

test("classic is won by mouse", async (t) => {
  const player = await Visitor.arrive(t, browser, host.url);
  assert.equal((await player.look()).kind, "classic");
  await player.photograph("desktop");
  await player.open(scene({ kind: "classic", seed: 1 }));

  let table = await player.look();
  for (let shots = 0; !table.state.outcome?.won; shots++) {
    assert.ok(shots < 60, "not won in 60 shots");
    // The power varies, so that a shot that was taken back is not played again.
    table = await player.shoot({ ...easiestPot(table), pull: 115 + ((shots * 23) % 50), draw: true });
    if (!table.balls[table.cueBall]) {
      await player.tab.keyboard.press("u");
      table = await player.look();
    }
  }
  assert.match(table.status, /win and bye/);
  assert.equal(table.balls.filter(Boolean).length, 1);
  await player.until(async () => (await player.tab.getByRole("status").textContent()).includes("win and bye"));
  await player.photograph("desktop-won");
});

test("a phone takes a shot by touch either way up, with a pixel for each of the screen's", ON_A_PHONE, async (t) => {
  const player = await Visitor.arrive(t, browser, host.url, { device: PHONE });
  await player.open(scene({ kind: "classic", seed: 2 }));
  for (const [name, size] of Object.entries({ portrait: PHONE.viewport, landscape: PHONE_ON_ITS_SIDE })) {
    await player.tab.setViewportSize(size);
    const isUpright = ({ corners: [a, b] }) => Math.abs(a[1] - b[1]) > Math.abs(a[0] - b[0]);
    await player.tab.waitForFunction(({ width, height }) => {
      const canvas = document.querySelector("canvas");
      return canvas.width === 3 * width && canvas.height === 3 * height;
    }, size);
    const before = await player.until((table) => isUpright(table) === (name === "portrait"));
    const fit = await player.tab.locator("canvas").evaluate((canvas) => ({
      pixels: [canvas.width, canvas.height],
      box: canvas.getBoundingClientRect().toJSON(),
      whole: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
    }));
    assert.deepEqual(fit.pixels, [3 * fit.box.width, 3 * fit.box.height]);
    assert.deepEqual(fit.whole, [size.width, size.height]);
    assert.ok(fit.box.right <= size.width && fit.box.bottom <= size.height);
    assert.ok(Math.min(...(await player.colourAt(before.balls[before.cueBall]))) > 150, "the cue ball is not drawn");
    await player.photograph(`phone-${name}`);

    const [[x, y], middle] = [before.balls[before.cueBall], [0, 1].map((i) => fit.pixels[i] / 2)];
    const after = await player.shoot({ towards: middle, pull: 30 });
    const [dx, dy] = [after.balls[after.cueBall][0] - x, after.balls[after.cueBall][1] - y];
    assert.ok(dx * (middle[0] - x) + dy * (middle[1] - y) > 0, "the ball went the wrong way");
  }
});

test("on a small phone every button is wide enough for a finger", ON_A_PHONE, async (t) => {
  const player = await Visitor.arrive(t, browser, host.url, {
    device: { ...PHONE, viewport: { width: 340, height: 620 } },
  });
  await player.open(scene({ kind: "classic", seed: 2 }));
  await player.shoot({ towards: [500, 900], pull: 30 });
  for (const label of ["Load", "Guide"]) {
    await player.choose(label);
    const boxes = await player.tab
      .locator("dialog[open] :is(button, summary)")
      .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length > 9);
    for (const { width, height, right } of boxes) assert.ok(width >= 44 && height >= 44 && right <= 340, label);
    await player.photograph(`phone-${label.toLowerCase()}`);
    await player.click("Close");
  }
});

test("keys aim and shoot, a right click cancels a pull, and impacts are heard until muted", async (t) => {
  const prepare = () => {
    const start = AudioBufferSourceNode.prototype.start;
    window.peaks = [];
    AudioBufferSourceNode.prototype.start = function () {
      window.peaks.push(this.buffer.getChannelData(0).reduce((peak, sample) => Math.max(peak, sample)));
      start.call(this);
    };
    const resume = AudioContext.prototype.resume;
    AudioContext.prototype.resume = function () {
      window.audio = this;
      return resume.call(this);
    };
  };
  const player = await Visitor.arrive(t, browser, host.url, { device: SMALL, prepare });
  const { keyboard, mouse } = player.tab;
  const heard = () => player.tab.evaluate(() => window.peaks.splice(0));
  await player.open(scene({ kind: "carom" }));

  await player.pull({ towards: (await player.look()).corners[1], pull: 80 }, { hold: true });
  await player.until(({ status }) => status.includes("let go to shoot"));
  await mouse.down({ button: "right" });
  await mouse.up({ button: "right" });
  await mouse.up();

  await keyboard.press("ArrowLeft");
  await keyboard.press("w");
  // A sound device can take seconds to start, and until then impacts are dropped.
  await player.until(() => player.tab.evaluate(() => window.audio?.state === "running"));
  await player.act(() => keyboard.press("Space"));
  const { entries } = (await player.saved()).history;
  assert.equal(entries.length, 1);
  assert.ok(entries[0].action.strike.strike.top > 0);
  assert.ok(Math.max(...(await heard())) > 0.05);

  await player.choose("Mute");
  await player.press("Close");
  await heard();
  await player.act(() => keyboard.press("Space"));
  assert.deepEqual(await heard(), []);
});

test("French digits make a choice, and Russian letters work", async (t) => {
  const player = await Visitor.arrive(t, browser, host.url, { device: SMALL });
  const strike = (key, code) =>
    player.tab.evaluate(
      (init) => ["keydown", "keyup"].forEach((type) => dispatchEvent(new KeyboardEvent(type, init))),
      { key, code },
    );
  await player.open(scene({ kind: "one-pocket", players: ["human", "human"] }));
  assert.ok((await player.look()).state.must_choose);
  await strike("&", "Digit1");
  assert.equal((await player.look()).state.actions, 1);
  await strike("г", "KeyU");
  assert.equal((await player.look()).state.actions, 0);
});

test("on a phone the champion is picked in the menu, and plays", ON_A_PHONE, async (t) => {
  const player = await Visitor.arrive(t, browser, host.url, { device: { ...PHONE, deviceScaleFactor: 1 } });
  await player.open(scene({ kind: "nine-ball", seed: 1, players: ["human", "human"] }));
  await player.choose("Computer champion");
  await player.photograph("phone-menu");
  await player.press("Play");
  await player.press("Place here");
  // Too soft to reach the rack, so the champion has the ball in hand.
  await player.pull({ towards: (await player.look()).corners[0], pull: 20 });
  const isChampions = ({ player, action }) => player === 1 && action.strike;
  await player.until(async () => {
    await player.page.evaluate((page) => page.think(5_000));
    return (await player.saved()).history.entries.some(isChampions);
  });
  assert.equal((await player.saved()).history.setup.players[1].level, "champion");
});

test("Breakout is played by mouse, and comes back paused after a reload", async (t) => {
  const player = await Visitor.arrive(t, browser, host.url, { device: SMALL, hurry: 0 });
  const game = async () => (await player.saved()).breakout.state;
  await player.choose("Guide");
  await player.click("Play Breakout");

  // Two places of the mouse give the field's scale.
  const pointAt = async (x, before) => {
    await player.tab.mouse.move(x, 400);
    await player.until(async () => ![undefined, before].includes((await game()).control.follow));
    return (await game()).control.follow;
  };
  const left = await pointAt(400);
  const right = await pointAt(500, left);
  await player.until(async () => {
    const { court, cleared, lives } = await game();
    assert.ok(lives > 0, "the game was lost");
    // A little to one side of where the ball is heading, so that it leaves at an angle.
    const { position = [0.6, 0], velocity = [0, 0] } = court.simulation.balls.at(-1)?.sphere ?? {};
    const x = position[0] + (velocity[1] < 0 ? (velocity[0] * (0.08 - position[1])) / velocity[1] : 0) + 0.02;
    await player.tab.mouse.move(400 + (100 * (x - left)) / (right - left), 400);
    return cleared >= 3;
  });
  await player.photograph("breakout");

  const { score } = await game();
  await player.reload();
  assert.match((await player.look()).status, /^Paused/);
  assert.ok(score > 0 && (await game()).score >= score);
});

test("the page goes on drawing and answering while the computer thinks", async (t) => {
  const player = await Visitor.arrive(t, browser, host.url, { device: SMALL, hurry: 1 });
  await player.open(scene({ kind: "nine-ball", seed: 1, players: ["human", { level: "hard" }] }));
  await player.press("Place here");

  // From here the test gives the frames, and only simulating takes time: a millisecond a shot.
  const frames = await player.page.evaluateHandle((page) => {
    const [think, paint] = [page.think.bind(page), CanvasRenderingContext2D.prototype.putImageData];
    let [now, due, simulated, painted] = [performance.now(), undefined, 0, false];
    performance.now = () => now;
    window.requestAnimationFrame = (frame) => (due = frame);
    page.think = (shots) => {
      if (think(0)) [now, simulated] = [now + shots, simulated + shots];
      return think(shots);
    };
    CanvasRenderingContext2D.prototype.putImageData = function (...patch) {
      painted = true;
      paint.apply(this, patch);
    };
    return {
      async next() {
        while (!due) await new Promise((resolve) => setTimeout(resolve));
        const frame = due;
        [due, simulated, painted] = [undefined, 0, false];
        frame((now += 16));
        return { simulated, painted, isThinking: think(0) };
      },
    };
  });
  const next = () => frames.evaluate((frames) => frames.next());
  // Too soft to reach the rack, so the computer has the ball in hand.
  await player.pull({ towards: (await player.look()).corners[0], pull: 20 });
  await frames.evaluate(async (frames) => {
    while (!(await frames.next()).isThinking);
  });

  for (let count = 0; count < 10; count++) {
    const { simulated, isThinking } = await next();
    assert.ok(isThinking && simulated > 0 && simulated <= 10, `${simulated} ms of thought in frame ${count}`);
  }
  await player.press("Menu");
  const { painted, isThinking } = await next();
  assert.ok(painted && isThinking && (await player.find("Close")));
  await player.tab.keyboard.press("Escape");
  await frames.evaluate(async (frames) => {
    while ((await frames.next()).isThinking);
  });
  while (!(await player.look()).moving) await next();
});

test("the page describes every game and starts it, and offers no online play without a server", async (t) => {
  const player = await Visitor.arrive(t, browser, host.url);
  await player.choose("Guide");
  assert.equal(await player.find("Online"), undefined);
  assert.equal(await player.tab.locator("#games > li").count(), 16);
  await player.tab.getByText("House rules", { exact: true }).first().click();
  assert.match(await player.dialogText(), /Solids against stripes[^]*Which shots need a called ball[^]*Extras/);
  await player.photograph("guide");
  await player.click("Play Snooker");
  assert.deepEqual((await player.look()).names, ["Player 1", "Computer"]);

  await player.tab.goto(`${host.url}#match=${"0".repeat(32)}`);
  assert.match(await player.dialogText(), /no match server/);
});
