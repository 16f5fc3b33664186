// The player who lasts: their secret moved, replaced and deleted.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { MARKUP, agree, create, fillStorage, join } from "./support/games.js";
import { startServer } from "./support/hosts.js";
import { pasteSecret, seated, showSecret, startRecord, traces, turnTo } from "./support/players.js";
import { SMALL, Visitor, launch } from "./support/visitor.js";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => browser.close().then(server.stop));

const arrive = (t) => Visitor.arrive(t, browser, server.url, { device: SMALL });
const whose = (player) => server.post("player", { player });

test("a seat moves to another device with the secret, which can be replaced in mid-match and deleted", async (t) => {
  const [ann, laptop] = await Promise.all([arrive(t), arrive(t)]);
  const traced = [ann, laptop].map(traces);
  const bob = await ann.openTab((await create(ann, "Ann", "Nine-ball")).invitation);
  await join(bob, "Bob");
  await seated(ann);
  await startRecord(ann, MARKUP);
  assert.equal(await ann.tab.locator("#you-secret input").count(), 0);
  const first = await showSecret(ann);
  await ann.photograph("secret");

  await turnTo(laptop, "You");
  await pasteSecret(laptop, first.slice(1));
  await laptop.untilSaid(/copy all of it/);
  await pasteSecret(laptop, "0".repeat(32));
  await laptop.untilSaid(/No player has this secret/);
  await pasteSecret(laptop, ` ${first.toUpperCase()} `);
  await laptop.untilSaid(/You are <img src=x/);
  await turnTo(laptop, "Your matches");
  await laptop.click(/^Nine-ball: Ann v Bob/);
  await seated(laptop);

  // Until the reload every answer is lost, after the server has replaced the secret.
  let isLosing = true;
  const lose = (route) => route.fetch().then(() => route.abort());
  await laptop.tab.route("**/api/player/secret", (route) => (isLosing ? lose(route) : route.continue()));
  await turnTo(laptop, "You");
  await laptop.click("Replace my secret");
  await laptop.click("Replace it");
  await laptop.untilSaid(/cannot be reached/);
  assert.equal((await whose(first)).code, "bad_player");
  await laptop.reload();
  isLosing = false;
  await seated(laptop);
  const second = await showSecret(laptop);
  assert.equal((await whose(second)).name, MARKUP);
  await laptop.click("Close");
  await laptop.press("Close");
  await turnTo(ann, "You");
  await ann.untilSaid(/replaced or deleted on another device/);

  await pasteSecret(ann, second);
  await ann.click("Delete my record");
  await ann.click("Keep it");
  assert.equal((await whose(second)).name, MARKUP);
  await ann.click("Delete my record");
  await ann.click("Delete it");
  await ann.untilSaid(/has been deleted[^]*Start a record/);
  assert.equal((await whose(second)).code, "bad_player");
  for (const label of ["Resign", "Give up"]) await laptop.press(label);
  await laptop.untilSaid(/You are now only watching/);

  // The seats' own tokens go on working.
  for (const label of ["Resign", "Give up"]) await bob.press(label);
  assert.deepEqual((await agree([bob, laptop], 1)).state.outcome, { won: { side: 0 } });
  const shown = [...traced.flat(), server.log].join();
  assert.ok(!shown.includes(first) && !shown.includes(second));
});

test("a record begun with storage full warns, outlasts a reload, and gives way to another only when asked", async (t) => {
  const ann = await arrive(t);
  await ann.tab.evaluate(fillStorage);
  await startRecord(ann, "Ann");
  await ann.untilSaid(/copy your secret before you close this tab/);
  await ann.reload();
  assert.deepEqual(ann.asked, ["beforeunload"]);
  const own = await showSecret(ann);
  await ann.tab.locator("#you-name").fill("Annie");
  await ann.click("Rename");
  await ann.untilSaid(/You will be paired as Annie/);
  await ann.click("Replace my secret");
  await ann.click("Replace it");
  await ann.untilSaid(/This is your new secret/);
  const replaced = await ann.tab.locator("#you-secret input").inputValue();
  assert.deepEqual([(await whose(own)).code, (await whose(replaced)).name], ["bad_player", "Annie"]);

  await pasteSecret(ann, (await server.post("players", { name: "Cy" })).player);
  await ann.untilSaid(/Play as Cy\?[^]*forget Annie/);
  await ann.click("Cancel");
  assert.equal(await showSecret(ann), replaced);
  await ann.click("Forget me here");
  await ann.click("Forget it");
  await ann.untilSaid(/Start a record/);
  assert.equal((await whose(replaced)).name, "Annie");
});

/** Runs in the page, before its own scripts. While `isBehind`, the tab has not heard what others have stored. */
function lagBehind() {
  const { getItem } = Storage.prototype;
  Storage.prototype.getItem = function (key) {
    return window.isBehind && key.endsWith(":player") ? null : getItem.call(this, key);
  };
}

test("two tabs that start a record at once make one player, though one hears of it late", async (t) => {
  const first = await Visitor.arrive(t, browser, server.url, { device: SMALL, prepare: lagBehind });
  const second = await first.openTab(server.url);
  const tabs = [first, second];
  await second.tab.evaluate(() => (window.isBehind = true));
  const asked = [];
  await first.tab.context().route("**/api/players", (route) => void asked.push(route));
  for (const visitor of tabs) {
    await turnTo(visitor, "You");
    await visitor.tab.locator("#you-name").fill("Ann");
    await visitor.click("Start a record");
  }
  await first.until(() => asked.length > 0);
  await asked[0].continue();
  const secret = await showSecret(first);
  await second.catchUpWith(first);
  await second.tab.evaluate(() => {
    window.isBehind = false;
    dispatchEvent(new StorageEvent("storage"));
  });
  assert.equal(await showSecret(second), secret);
  assert.equal(asked.length, 1);

  // Neither tab is left holding the lock, or waiting for it.
  await second.click("Forget me here");
  await second.click("Forget it");
  await second.until(() => second.tab.evaluate(async () => (await navigator.locks.query()).held.length === 0));
  assert.equal(asked.length, 1);
});
