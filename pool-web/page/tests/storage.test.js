// Storage that is full or switched off, and what the first release left in it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { agree, blockStorage, breakOff, create, fillStorage, join, nudge, putBack } from "./support/games.js";
import { startServer } from "./support/hosts.js";
import { SMALL, Visitor, launch } from "./support/visitor.js";

const released = (name) => new URL(`version-1/${name}`, import.meta.url);
const [stored, seen] = await Promise.all(
  ["storage.json", "seen.json"].map(async (name) => JSON.parse(await readFile(released(name)))),
);
const [server, browser] = await Promise.all([startServer({ store: released("matches.sqlite") }), launch()]);
after(() => browser.close().then(server.stop));

const arrive = (t, url = server.url, options = {}) => Visitor.arrive(t, browser, url, { device: SMALL, ...options });

test("the first release's kept games, seat and replay link open whole", async (t) => {
  const player = await arrive(t, server.url, { prepare: putBack, given: stored });
  assert.deepEqual((await player.look()).state, seen.friday.state);
  assert.match((await player.keptGames()).join(), /^Friday\n.*1 shot[^]*,Breakout\n[^]*,Classic\n.*1 shot/);
  await player.click(/^Classic/);
  assert.deepEqual((await player.look()).state, seen.classic);
  await player.keptGames();
  await player.click(/^Breakout/);
  assert.equal((await player.saved()).breakout.state.score, seen.breakoutScore);

  await player.choose("Online");
  assert.ok(await player.find("Unmute"));
  await player.click(/^Nine-ball: Ann v Bob/);
  assert.deepEqual((await player.until(({ names }) => names?.[1] === "Bob")).state, seen.match);
  assert.ok(await player.find("Resign"));

  await player.tab.goto(`${server.url}#replay=${(await readFile(released("replay.txt"), "utf8")).trim()}`);
  const shared = await player.until(({ names }) => names[1] !== "Bob");
  assert.deepEqual({ state: shared.state, ruling: shared.ruling }, seen.friday);
});

test("storage that the first release filled is made roomy again, and no game is dropped", async (t) => {
  const [key, long] = Object.entries(stored.localStorage).find(([, text]) => text.includes("Breakout"));
  const copies = Array.from({ length: 20 }, (_, index) => [`${key}${index}`, long]);
  const player = await arrive(t);
  await player.tab.evaluate((copies) => Object.assign(localStorage, Object.fromEntries(copies)), copies);
  await player.tab.evaluate(fillStorage);
  await player.reload();
  await breakOff(player);
  const games = await player.keptGames();
  assert.equal(games.length, 21);
  assert.doesNotMatch(games.join(), /Not stored/);
  await player.click(/^Breakout/);
  assert.equal((await player.saved()).breakout.state.score, seen.breakoutScore);
});

test("with storage full the player is told, nothing is dropped, and removing a game makes room", async (t) => {
  const player = await arrive(t);
  await breakOff(player, "Monday");
  await player.tab.evaluate(fillStorage, 50_500);
  const { state } = await player.glimpse(/no room for your game/, () => nudge(player));
  await player.reload();
  assert.deepEqual(player.asked, ["beforeunload"]);
  assert.deepEqual((await player.look()).state, state);

  assert.match((await player.keptGames()).join(), /^Classic[^]*Not stored[^,]*,Monday/);
  await player.photograph("storage-full");
  await player.click("Remove Monday");
  await player.click("Keep it");
  assert.equal((await player.rows("kept-list")).length, 2);
  await player.click("Remove Monday");
  await player.click("Remove it");
  assert.doesNotMatch((await player.rows("kept-list")).join(), /Monday|Not stored/);
  assert.deepEqual((await (await player.openTab(server.url)).look()).state, state);
});

test("with storage switched off the player is told, and a reload keeps the game", async (t) => {
  const player = await arrive(t, server.url, { prepare: blockStorage });
  const { state } = await player.glimpse(/storage is off/, () => breakOff(player));
  await player.reload();
  assert.deepEqual(player.asked, ["beforeunload"]);
  assert.deepEqual((await player.look()).state, state);
});

test("a seat taken with storage full or switched off comes with a warning, and outlasts a reload", async (t) => {
  const ann = await arrive(t);
  await ann.tab.evaluate(fillStorage);
  const { invitation } = await create(ann, "Ann", "Nine-ball");
  assert.equal(await ann.tab.locator("#create-unstored").getAttribute("hidden"), null);
  const bob = await arrive(t, invitation, { prepare: blockStorage });
  assert.match(await bob.dialogText(), /seat will be lost if you close this tab/);
  await join(bob, "Bob");
  for (const player of [ann, bob]) {
    await player.until(({ names }) => names[1] === "Bob");
    await player.reload();
    assert.deepEqual(player.asked, ["beforeunload"]);
  }
  await bob.press("Resign");
  await bob.press("Give up");
  await agree([ann, bob], 1);
  await ann.untilShown(/You win/);
});
