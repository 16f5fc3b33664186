// Matches between browsers, through the real server.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { MARKUP, agree, create, join, linkIn, nudge, play } from "./support/games.js";
import { startServer } from "./support/hosts.js";
import { LIGHT_PHONE, SMALL, Visitor, launch } from "./support/visitor.js";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => browser.close().then(server.stop));

const arrive = (t, url, device = SMALL) => Visitor.arrive(t, browser, url, { device });

test("two browsers finish a match of eight-ball while a third watches", async (t) => {
  const ann = await arrive(t, server.url);
  const links = await create(ann, MARKUP, "Eight-ball", "7 ft");
  await ann.photograph("invitation");

  const bob = await arrive(t, links.invitation);
  assert.ok((await bob.dialogText()).startsWith(`${MARKUP} invites you to Eight-ball`));
  await join(bob, "Bob");
  const watcher = await arrive(t, links.watch, LIGHT_PHONE);
  const everyone = [ann, bob, watcher];
  await Promise.all(everyone.map((visitor) => visitor.until(({ names }) => names[1] === "Bob")));
  await ann.tab.locator("#match").waitFor({ state: "hidden" });

  let table = await agree(everyone, 0);
  assert.deepEqual(table.names, [MARKUP, "Bob"]);
  assert.equal(await ann.tab.title(), "Your turn · Pool");
  for (const idle of [bob, watcher]) assert.equal(await idle.find("Place here"), undefined);
  while (!table.state.outcome) {
    assert.ok(table.state.actions < 150, "the match did not end");
    const { state } = await play([ann, bob][table.state.turn], { tries: table.state.turn === 0 });
    table = await agree(everyone, state.actions);
  }
  t.diagnostic(`after ${table.state.actions} actions: ${table.ruling}`);
  await ann.photograph("match-over");
  await watcher.photograph("match-watched");

  const id = new URL(links.watch).hash.split("=")[1];
  const { entry } = await (await fetch(`${server.url}api/matches/${id}`)).json();
  assert.deepEqual(entry.position.after.state, table.state);
  assert.ok((await ann.find("Rematch")) && !(await watcher.find("Rematch")));

  await watcher.press("Match");
  assert.ok((await watcher.dialogText()).includes(MARKUP));
  const shown = [links.watch, await linkIn(watcher, "Spectator link"), server.log, ...everyone.map((v) => v.tab.url())];
  for (const player of [ann, bob]) {
    const secrets = await player.tab.evaluate(() =>
      Object.values(localStorage)
        .join()
        .match(/"(token|invitation)":"\w+/g),
    );
    assert.equal(secrets.length, 2);
    for (const secret of secrets) assert.ok(!shown.join().includes(secret.slice(-32)));
  }
});

test("a match outlasts a reload and a dead server, and goes on to a resignation and a rematch", async (t) => {
  const ann = await arrive(t, server.url);
  const own = await nudge(ann);
  const links = await create(ann, "Ann", "Nine-ball");
  // The same browser, as someone trying it out would use.
  const bob = await ann.openTab(links.invitation);
  await join(bob, "Bob");
  const isSeated = ({ names }) => names[1] === "Bob";
  await bob.until(isSeated);
  await ann.reload();
  await ann.until(isSeated);

  await server.kill();
  await ann.press("Place here");
  await ann.press("Shoot");
  await ann.photograph("reconnecting");
  assert.equal((await ann.look()).state.actions, 0);
  await server.start();
  await agree([ann, bob], 1);

  const latecomer = await arrive(t, links.invitation);
  await agree([ann, latecomer], 1);
  assert.equal(latecomer.tab.url(), links.watch);

  await bob.press("Resign");
  await bob.press("Give up");
  assert.deepEqual((await agree([ann, bob, latecomer], 2)).state.outcome, { won: { side: 0 } });
  await ann.press("Rematch");
  await ann.press("Withdraw");
  await bob.untilShown(/Ann no longer wants a rematch/);
  await ann.press("Rematch");
  await bob.press("Decline");
  await ann.untilShown(/Bob has declined a rematch/);
  await bob.press("Rematch");
  await ann.untilShown(/Bob would like a rematch/);
  await ann.photograph("rematch");
  await ann.press("Accept");
  assert.deepEqual((await agree([ann, bob, latecomer], 0)).names, ["Bob", "Ann"]);
  await bob.until(() => bob.find("Place here"));

  await ann.press("Match");
  await ann.click("Leave the table");
  assert.deepEqual((await ann.look()).state, own.state);
  await ann.tab.goBack();
  await ann.until(({ status }) => status === "Bob to play.");
});

test("a link that leads nowhere says why", async (t) => {
  const ann = await arrive(t, server.url);
  const { invitation } = await create(ann, "Ann", "Nine-ball");
  const guest = await arrive(t, invitation.slice(0, -3));
  assert.match(await guest.dialogText(), /invitation is damaged, or was cut short/);

  await guest.tab.goto(`${server.url}#watch=${"0".repeat(32)}`);
  await guest.until(async () => /no (such )?match/i.test(await guest.dialogText()));

  await guest.tab.goto(invitation.slice(0, -32) + "0".repeat(32));
  await guest.until(async () => /Cannot open this link[^]*invitation/.test(await guest.dialogText()));

  await guest.glimpse(/this link has no invitation/, () => guest.tab.goto(invitation.split("&")[0]));
});

test("a guest is told the house rules, gets a name of their own, and sees who is there", async (t) => {
  const ann = await arrive(t, server.url);
  await ann.open(JSON.stringify({ game: { kind: "snooker", reds: 6 } }));
  const { invitation } = await create(ann, "Sam");
  const guest = await arrive(t, invitation);
  assert.match(await guest.dialogText(), /Sam invites you to Snooker[^]*House rules: Reds: 6/i);
  await join(guest, "\u200b");
  await guest.tab.locator("#join .problem").getByText(/name/).waitFor();
  await guest.photograph("join");
  await join(guest, "Sam");
  await guest.untilShown(/Sam \(2\) \(you\)/);

  await guest.tab.goto("about:blank");
  await ann.untilShown(/away/i);
  await ann.photograph("away");
  await guest.tab.goBack();
  await ann.until(async () => !/away/i.test(await ann.read()));
});

test("the last shot can be replayed after a reload", async (t) => {
  const ann = await arrive(t, server.url);
  const bob = await arrive(t, (await create(ann, "Ann", "Carom")).invitation);
  await join(bob, "Bob");
  let table = await agree([ann, bob], 0);
  while (table.state.actions < 3) {
    const player = [ann, bob][table.state.turn];
    const label = table.state.must_choose ? table.state.choices[0].label : "Shoot";
    table = await agree([ann, bob], (await player.act(() => player.press(label))).state.actions);
  }
  await bob.reload();
  await bob.until(({ names }) => names[1] === "Bob");
  await bob.glimpse(/Slow motion/, () => bob.press("Replay"));
});

test("Online is offered once the server answers, however often it has failed to", async (t) => {
  const prepare = () => {
    const send = fetch;
    window.fetch = (url, options) =>
      url === "health" && !window.isUp ? Promise.reject(new Error()) : send(url, options);
  };
  const ann = await Visitor.arrive(t, browser, server.url, { device: SMALL, prepare });
  await ann.press("Menu");
  assert.equal(await ann.find("Online"), undefined);
  await ann.tab.evaluate(() => (window.isUp = true));
  await ann.press("Online");
});
