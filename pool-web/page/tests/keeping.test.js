// Files, kept games and replay links, on a host of plain files.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { breakOff, linkIn, nudge } from "./support/games.js";
import { startStaticHost } from "./support/hosts.js";
import { IS_FIREFOX, SMALL, Visitor, launch } from "./support/visitor.js";

const [host, browser] = await Promise.all([startStaticHost(), launch()]);
after(() => browser.close().then(host.stop));

const arrive = (t, fragment = "", options = {}) =>
  Visitor.arrive(t, browser, host.url + fragment, { device: SMALL, ...options });

async function afterABreak(t) {
  const player = await arrive(t);
  return [player, await breakOff(player)];
}

test("a game is kept across a reload, in a new tab, in the list, and as a file", async (t) => {
  const [player, { state, ruling }] = await afterABreak(t);
  await player.reload();
  assert.deepEqual(await player.look().then((seen) => [seen.state, seen.ruling]), [state, ruling]);
  assert.ok(await player.find("Undo"));

  const other = await player.openTab(host.url);
  assert.deepEqual((await other.look()).state, state);
  await other.choose("Guide");
  await other.click("Play Carom");
  await player.reload();
  assert.deepEqual((await player.look()).state, state);

  await other.choose("Load");
  assert.match((await other.rows("kept-list")).join(), /^Friday\n.*\d.*1 shot.*\n.*scene\.json$/);
  await other.photograph("load");
  await other.click(/^Friday/);
  assert.deepEqual((await other.look()).state, state);

  await other.press("Menu");
  const download = await other.download(() => other.press("Save"));
  assert.equal(download.name, "pool-friday.json");
  const stranger = await arrive(t);
  await stranger.choose("Load");
  const [picker] = await Promise.all([stranger.tab.waitForEvent("filechooser"), stranger.click("Open a file…")]);
  await picker.setFiles({ name: "friday.json", mimeType: "text/plain", buffer: download.buffer });
  assert.deepEqual((await stranger.until(({ kind }) => kind === "nine-ball")).state, state);
});

test("a kept game that is damaged is reported and left alone", async (t) => {
  const [player] = await afterABreak(t);
  const damaged = await player.tab.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => localStorage[key].includes("Friday"));
    return (localStorage[key] = localStorage[key].replace("nine-ball", "nine-bell"));
  });
  await player.reload();
  assert.match(await player.dialogText(), /Cannot open your game of Friday[^]*damaged/);
  await player.click("OK");
  await player.shoot({ towards: [450, 260], pull: 30 });
  assert.ok((await player.tab.evaluate(() => Object.values(localStorage))).includes(damaged));
});

test("a game that was loaded is the one that a new tab opens, even with no shot played since", async (t) => {
  const [player, { state }] = await afterABreak(t);
  await nudge(player);
  await player.keptGames();
  await player.click(/^Friday/);
  const next = await player.openTab(host.url);
  assert.deepEqual((await next.look()).state, state);
});

test("an idle second tab stores nothing, and two tabs that both play make two games", async (t) => {
  const busy = await arrive(t);
  await nudge(busy);
  const idle = await busy.openTab(host.url);
  const clock = async () => (await idle.saved()).history.time;
  for (const actions of [2, 3]) {
    await busy.tab.bringToFront();
    assert.equal((await busy.shoot({ towards: [450, 260], pull: 20 })).state.actions, actions);
    await idle.tab.bringToFront();
    const before = await clock();
    await idle.until(async () => (await clock()) > before);
    await idle.catchUpWith(busy);
    const games = await idle.keptGames();
    assert.equal(games.length, 1);
    assert.match(games[0], new RegExp(`${actions} shots`));
    await idle.click("Close");
  }
  const third = await busy.openTab(host.url);
  assert.equal((await third.look()).state.actions, 3);
  await third.tab.close();

  await idle.shoot({ towards: [450, 260], pull: 25 });
  const counts = (await idle.keptGames()).map((game) => /(\d) shots/.exec(game)[1]);
  assert.deepEqual(counts, ["2", "3"]);
});

test("Restart asks first, and the game that was given up can still be loaded", async (t) => {
  const player = await arrive(t);
  const { state } = await nudge(player);
  await player.tab.keyboard.press("r");
  assert.deepEqual((await player.look()).state, state);
  await player.press("Start again");
  await player.until((seen) => seen.state.actions === 0);
  assert.equal((await player.keptGames()).length, 1);
  await player.click(/^Classic/);
  assert.deepEqual((await player.look()).state, state);
});

test("Ctrl+Z, Ctrl+S, Ctrl+O and F1 do as they do in the window", async (t) => {
  const [player] = await afterABreak(t);
  const { keyboard } = player.tab;
  const download = await player.download(() => keyboard.press("Control+s"));
  assert.equal(download.name, "pool-friday.json");
  await keyboard.press("Control+z");
  await player.until(({ state }) => state.is_break);
  await keyboard.press("F1");
  await player.untilShown(/Turn the cue/);
  await keyboard.press("Control+o");
  assert.match(await player.dialogText(), /^Load/);
});

test("the second half of a double click does not close the dialog that the first half opened", async (t) => {
  const [player] = await afterABreak(t);
  const [x, y] = await player.find("Share");
  // Sent together, so that however busy the machine is they make one double click.
  const doubleClick = ([x, y]) => {
    for (const detail of [1, 2]) {
      for (const type of ["pointerdown", "pointerup", "click"]) {
        const init = { clientX: x, clientY: y, detail, bubbles: true, cancelable: true, isPrimary: true };
        const event = new PointerEvent(type, { ...init, pointerType: "mouse", pointerId: window.mouseId });
        document.elementFromPoint(x, y).dispatchEvent(event);
      }
    }
  };
  await player.tab.evaluate(() => addEventListener("pointermove", ({ pointerId }) => (window.mouseId = pointerId)));
  await player.tab.mouse.move(x, y);
  await player.tab.evaluate(doubleClick, [x, y]);
  assert.ok(await player.tab.locator("#share").isVisible());
});

test("a dropped file's errors and repairs are shown, as text", async (t) => {
  const player = await arrive(t);
  const { state } = await player.look();
  const table = { size: [600, 300] };
  await player.dropFile("<b>bad</b>.json", JSON.stringify({ table, balls: [{ position: [90, 90], mass: "<i>" }] }));
  assert.match(await player.dialogText(), /Cannot open <b>bad<\/b>\.json[^]*line 1: balls\[0\]\.mass/);
  assert.deepEqual((await player.look()).state, state);
  await player.photograph("file-error");

  await player.dropFile("huge.json", " ".repeat(17 << 20));
  await player.until(async () => /huge\.json[^]*up to 16 MB/.test(await player.dialogText()));

  const balls = ["white", "red", "blue"].map((colour) => ({ colour, position: [200, 150] }));
  await player.dropFile("heap.json", `\ufeff${JSON.stringify({ table, balls })}`);
  await player.until((seen) => seen.balls.length === 3);
  assert.match(await player.dialogText(), /Opened heap\.json[^]*balls\[1\]/);
  await player.photograph("file-repairs");
});

test("a replay link shows the shot with its ruling, and costs the visitor no game of their own", async (t) => {
  const [player, { state, ruling }] = await afterABreak(t);
  await player.press("Share");
  await player.click("Copy");
  const link = await linkIn(player, "Link");
  if (!IS_FIREFOX) assert.equal(await player.tab.evaluate(() => navigator.clipboard.readText()), link);
  assert.ok(link.startsWith(`${host.url}#replay=`) && link.length < 2000, link);

  const friend = await arrive(t, "", { hurry: 0 });
  const own = await nudge(friend);
  const viewer = await friend.openTab(link);
  await viewer.until(({ status }) => status.includes("in slow motion"));
  await viewer.photograph("replay");
  const seen = await viewer.until(({ status }) => !status.includes("in slow motion") || viewer.skip(1));
  assert.deepEqual([seen.state, seen.ruling], [state, ruling]);
  assert.ok(seen.status.startsWith(ruling));
  assert.equal(await viewer.page.evaluate((page) => page.title()), "Friday");
  assert.match(seen.status, /shared/);
  assert.ok(await viewer.find("Try this shot"));

  await viewer.tab.goto(link.slice(0, -20));
  assert.match(await viewer.dialogText(), /damaged, or was cut short/);
  assert.deepEqual((await viewer.look()).state, own.state);
});
