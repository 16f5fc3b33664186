// Public challenges, races with a clock, and matches that are abandoned.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { MARKUP, agree, create, join } from "./support/games.js";
import { startServer } from "./support/hosts.js";
import { seated, turnTo, wish } from "./support/players.js";
import { LIGHT_PHONE, SMALL, Visitor, launch } from "./support/visitor.js";

const [server, browser] = await Promise.all([startServer({ options: ["--claim-after", "4"] }), launch()]);
after(() => browser.close().then(server.stop));

const arrive = (t, url = server.url, settings = {}) => Visitor.arrive(t, browser, url, { device: SMALL, ...settings });

/** Run in a page, it connects these hosts, since a challenge is open only while its host is there. */
function sitDown(hosts) {
  window.sockets = hosts.map(({ id, token }) => {
    const socket = new WebSocket(`ws://${location.host}/api/matches/${id}/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", version: 2, token }));
    return socket;
  });
}

test("a challenge is taken up and watched from the lobby, and claimed when it is abandoned", async (t) => {
  // The wait for a claim must keep true time.
  const [ann, bob] = await Promise.all([
    arrive(t, server.url, { hurry: 1 }),
    arrive(t, server.url, { device: LIGHT_PHONE }),
  ]);
  await wish(ann, { game: "Nine-ball", race: 3 });
  await ann.click("Post a challenge");
  await ann.tab.locator("#create-name").fill(MARKUP);
  await ann.photograph("challenge");
  await ann.click("Create the match");
  await ann.untilSaid(/listed under Find a game/);

  await turnTo(bob, "Find a game");
  await bob.untilSaid(/Race to 3/);
  assert.deepEqual(await bob.rows("open-list"), [`Nine-ball: ${MARKUP}\nRace to 3 · Shot clock: 35 s · 9 ft table`]);
  await bob.photograph("lobby-phone");
  await bob.click(/^Nine-ball/);
  await bob.untilSaid(/challenges you to Nine-ball[^]*Race to 3/);
  await join(bob, "Bob");
  await Promise.all([ann, bob].map(seated));

  const watcher = await arrive(t);
  await turnTo(watcher, "Find a game");
  await watcher.untilSaid(/There are none just now[^]*Watch[^]*v Bob\n0–0 · Race to 3/);
  await watcher.glimpse(/you are watching/i, () => watcher.click(/v Bob/));

  await ann.glimpse(/Bob is away. You can claim the match in 0:0[1-4]/, () => bob.tab.goto("about:blank"));
  await ann.untilShown(/You can claim the match\./);
  await ann.photograph("claim");
  assert.equal(await watcher.find("Claim"), undefined);
  await ann.press("Claim");
  assert.deepEqual((await watcher.until(({ state }) => state.outcome)).state.outcome, { won: { side: 0 } });
  await bob.tab.goBack();
  await bob.reload();
  for (const visitor of [watcher, bob]) await visitor.untilShown(/Bob was away, and .* claimed the match/);
  assert.doesNotMatch(await ann.read(), /rating/);
});

test("a challenge's last seat is had back after a lost answer, and not offered again to one who missed it", async (t) => {
  const { id, token } = await server.post("matches", { kind: "carom", name: "Ann", public: true });
  const [bob, late] = await Promise.all([0, 1].map(() => arrive(t, `${server.url}#match=${id}`)));
  await late.tab.evaluate(sitDown, [{ id, token }]);
  await bob.until(async () => JSON.stringify(await server.post("lobby", { list: "open" })).includes(id));
  await late.untilSaid(/Ann challenges you/);
  await bob.tab.route("**/seats", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await join(bob, "Bob");
  await bob.untilSaid(/cannot be reached/);
  await bob.reload();
  await bob.untilSaid(/Ann challenges you/);
  await join(bob, "Bob");
  assert.equal(await seated(bob), id);

  await join(late, "Cy");
  await late.untilSaid(/Every seat is taken/);
  await late.reload();
  await late.until(({ names }) => names[1] === "Bob");
  assert.deepEqual(await late.tab.locator("dialog[open]").allInnerTexts(), []);
});

test("a private race shows its terms, is never listed, and keeps them through a reload and a rematch", async (t) => {
  const ann = await arrive(t);
  await ann.open(JSON.stringify({ game: { kind: "nine-ball", race: 3, handicap: [0, 2], shot_clock: 600 } }));
  const { invitation } = await create(ann, "Private Ann");
  const bob = await arrive(t, invitation);
  assert.match(await bob.dialogText(), /Race to 3\. Handicap: 0–2\. Shot clock: 600 s/);
  await join(bob, "Bob");
  await seated(ann);
  const lists = await Promise.all(["open", "live"].map((list) => server.post("lobby", { list })));
  assert.doesNotMatch(JSON.stringify(lists), /Private Ann/);

  await ann.press("+25 s");
  await agree([ann, bob], 1);
  for (const label of ["Resign", "Concede rack"]) await bob.press(label);
  await agree([ann, bob], 2);
  await ann.reload();
  await ann.untilShown(/\d\d s.*1–2|1–2.*\d\d s/);
  await bob.press("Next rack");
  await agree([ann, bob], 3);
  for (const label of ["Resign", "Concede rack"]) await ann.press(label);
  assert.deepEqual((await agree([ann, bob], 4)).state.outcome, { won: { side: 1 } });
  await ann.press("Rematch");
  await bob.press("Accept");
  const { names, state } = await agree([ann, bob], 0);
  assert.deepEqual([names[0], state.scoresheet.racks], ["Bob", [2, 0]]);
});

test("a match from the menu is given a clock when it is made public", async (t) => {
  const ann = await arrive(t);
  for (const label of ["Menu", "Blackball", "Play a friend online"]) await ann.press(label);
  await ann.tab.locator("#create-name").fill("Ann");
  assert.doesNotMatch(await ann.dialogText(), /Shot clock/);
  await ann.tab.locator("#create-public").check();
  assert.match(await ann.dialogText(), /Shot clock: 35 s/);
  await ann.click("Create the match");
  await ann.untilSaid(/Shot clock: 35 s[^]*listed under Find a game/);
});

test("the lobby lists twenty challenges at a time, and drops those whose host has gone", async (t) => {
  const visitor = await arrive(t);
  const hosts = [];
  for (let count = 1; count <= 23; count++) {
    hosts.push(await server.post("matches", { kind: "carom", name: `Host ${count}`, public: true }));
  }
  await visitor.tab.evaluate(sitDown, hosts);
  const listed = (count) => visitor.until(async () => new Set(await visitor.rows("open-list")).size === count);
  await turnTo(visitor, "Find a game");
  await listed(20);
  await visitor.photograph("lobby");
  await visitor.click("More challenges");
  await listed(23);
  assert.ok(await visitor.tab.getByText("More challenges").isHidden());
  await visitor.tab.evaluate(() => window.sockets.slice(1).forEach((socket) => socket.close()));
  await listed(1);
  assert.match((await visitor.rows("open-list"))[0], /^Carom: Host 1\n/);
});
