// What the second release left in a browser and on its server. The files in version-2 are never edited.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { putBack } from "./support/games.js";
import { startServer } from "./support/hosts.js";
import { seated, turnTo } from "./support/players.js";
import { SMALL, Visitor, launch } from "./support/visitor.js";

const released = (name) => new URL(`version-2/${name}`, import.meta.url);
const [stored, seen] = await Promise.all(
  ["storage.json", "seen.json"].map(async (name) => JSON.parse(await readFile(released(name)))),
);
const [server, browser] = await Promise.all([startServer({ store: released("matches.sqlite") }), launch()]);
after(() => browser.close().then(server.stop));

test("the second release's kept race, settings, player, seat and position link open whole", async (t) => {
  const player = await Visitor.arrive(t, browser, server.url, { device: SMALL, prepare: putBack, given: stored });
  assert.deepEqual((await player.look()).state, seen.friday);
  assert.ok(await player.page.evaluate((page) => page.isHelped()));

  await turnTo(player, "You");
  await player.untilSaid(/Ratings[^]*Show my secret/);
  assert.equal(await player.tab.locator("#you-name").inputValue(), "Ann");
  assert.ok(await player.find("Unmute"));
  await turnTo(player, "Your matches");
  await player.click(/^Ten-ball: Ann v Bob/);
  await seated(player);
  assert.deepEqual((await player.look()).state, seen.match);

  await player.tab.goto(server.url + seen.position);
  const { state } = await player.until(({ kind }) => kind === "practice");
  assert.deepEqual(state.balls, seen.friday.balls);
});
