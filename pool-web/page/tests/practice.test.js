// The practice room, on a host of plain files.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { breakOff } from "./support/games.js";
import { startStaticHost } from "./support/hosts.js";
import { DESKTOP, ON_A_PHONE, PHONE, SMALL, Visitor, launch } from "./support/visitor.js";

const [host, browser] = await Promise.all([startStaticHost(), launch()]);
after(() => browser.close().then(host.stop));

const CAPTION = `<script>alert("4 & 8")</script>`;

/** A place on the cloth, in shares of the box between its corners. */
const onCloth = ({ corners: [[x1, y1], [x2, y2]] }, across, down) => [x1 + (x2 - x1) * across, y1 + (y2 - y1) * down];

async function setUpAskTryAndShare(t, name, device) {
  // On the real clock, so that the time is a person's but for their thinking.
  const player = await Visitor.arrive(t, browser, host.url, { device, hurry: 1 });
  const began = Date.now();
  await player.photograph(`${name}-first`);
  await player.choose("Practice room");
  await player.press("Practice table");
  const empty = await player.until(({ kind }) => kind === "practice");
  for (const [across, down] of [
    [0.15, 0.2],
    [0.7, 0.7],
    [0.8, 0.3],
    [0.42, 0.8],
  ]) {
    await player.drag(onCloth(empty, across, down));
  }
  const { state: start } = await player.look();
  assert.equal(start.balls.filter(Array.isArray).length, 5);
  await player.photograph(`${name}-arranged`);

  await player.press("Hint");
  await player.until(() => player.find("Hint 1"));
  await player.photograph(`${name}-hints`);
  await player.press("Hint 1");
  for (let tries = 0; tries < 3; tries++) {
    const { state } = await player.act(() => player.press("Shoot"));
    assert.ok(state.balls.filter(Array.isArray).length < 5);
    await player.press("Try again");
    assert.deepEqual((await player.look()).state, start);
  }
  await player.photograph(`${name}-stroke`);

  await player.press("Share");
  await player.tab.getByLabel("Caption").fill(CAPTION);
  await player.photograph(`${name}-share`);
  const link = await player.tab.getByLabel("Link", { exact: true }).inputValue();
  t.diagnostic(`${((Date.now() - began) / 1000).toFixed(0)} s from the first screen to the link`);
  return { player, start, link };
}

async function downloaded(player, button) {
  const file = await player.download(() => player.click(button));
  return file.buffer;
}

test("five balls are set up, and the best shot is asked for, tried three times and shared", async (t) => {
  const { player, start, link } = await setUpAskTryAndShare(t, "practice", DESKTOP);
  const svg = (await downloaded(player, "SVG diagram")).toString();
  const read = (svg) => {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [picture.querySelectorAll("script, parsererror").length, picture.querySelector("title").textContent];
  };
  assert.deepEqual(await player.tab.evaluate(read, svg), [0, CAPTION]);
  assert.equal((await downloaded(player, "PNG diagram")).subarray(1, 4).toString(), "PNG");
  assert.equal(JSON.parse(await downloaded(player, "Scene file")).name, CAPTION);
  await player.tab.getByLabel("What").selectOption("The position");
  const position = await player.tab.getByLabel("Link", { exact: true }).inputValue();

  const friend = await Visitor.arrive(t, browser, link);
  await friend.press("Try this shot");
  assert.deepEqual((await friend.look()).state.balls, start.balls);
  const other = await Visitor.arrive(t, browser, position);
  assert.deepEqual((await other.look()).state.balls, start.balls);
  assert.ok(await other.find("Arrange"));
});

test("the same is done on a phone, where two fingers zoom", ON_A_PHONE, async (t) => {
  const { player } = await setUpAskTryAndShare(t, "phone-practice", PHONE);
  await player.click("Close");
  const { radius, state } = await player.look();
  const fingers = (gap) => [-gap, gap].map((offset, id) => ({ x: 150, y: 350 + offset, id }));
  await player.screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  for (const gap of [60, 90, 120]) {
    await player.screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(gap) });
  }
  await player.screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const zoomed = await player.until((seen) => seen.radius > 2 * radius);
  assert.deepEqual(zoomed.state, state);
  await player.photograph("phone-practice-zoomed");
});

test("a name and a drill's level outlast the page", async (t) => {
  const player = await Visitor.arrive(t, browser, host.url);
  await player.choose("Player");
  await player.press("Player 1");
  await player.tab.getByRole("textbox", { name: "Name", exact: true }).fill("<i>Zoë</i>");
  await player.click("Done");
  await player.untilShown(/<i>Zoë<\/i>/);

  await player.tab.goto(`${host.url}#game=speed`);
  for (let shot = 1; shot <= 10; shot++) {
    await player.untilShown(new RegExp(`shot ${shot} of 10`));
    await player.tab.keyboard.press("Space");
    await player.until(async () => (await player.skip(5)) ?? (await player.find("Other drills")));
    await player.tab.keyboard.press("Space");
  }
  const [, level] = /You are at level (\d)/.exec(await player.read());
  const later = await player.openTab(`${host.url}#game=nine-ball`);
  assert.equal((await later.look()).names[0], "<i>Zoë</i>");
  await later.choose("Practice room");
  await later.untilShown(new RegExp(`Speed Best: level ${level} of 7`));
  await later.photograph("practice-room");
});

test("a reload remembers a hint, and starts a drill again", async (t) => {
  const player = await Visitor.arrive(t, browser, host.url, { device: SMALL });
  const isHelped = () => player.page.evaluate((page) => page.isHelped());
  await breakOff(player);
  await player.reload();
  assert.equal(await isHelped(), false);
  await player.press("Hint");
  await player.reload();
  assert.equal(await isHelped(), true);

  await player.tab.goto(`${host.url}#game=draw`);
  await player.untilShown(/shot 1 of 10/);
  await player.reload();
  assert.match(await player.read(), /Draw.*shot 1 of 10/);
});

test("a game that goes to the practice table and back is still kept once", async (t) => {
  const player = await Visitor.arrive(t, browser, host.url, { device: SMALL });
  await breakOff(player);
  for (let visit = 0; visit < 2; visit++) {
    await player.press("Practice");
    await player.act(() => player.press("Shoot"));
    await player.press("Back to game");
    await player.keptGames();
    await player.click("Close");
  }
  await player.reload();
  assert.equal((await player.look()).kind, "nine-ball");
  assert.equal((await player.keptGames()).filter((row) => row.startsWith("Friday")).length, 1);
});
