// Playing anyone: the wait, the pairing, and a rated match.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { MARKUP, agree, play } from "./support/games.js";
import { startServer } from "./support/hosts.js";
import { pasteSecret, playAnyone, seated, showSecret, traces, turnTo, wish } from "./support/players.js";
import { LIGHT_PHONE, SMALL, Visitor, launch } from "./support/visitor.js";

/** Seconds: enough on a busy machine for every move but the one that is left to run out. */
const CLOCK = 45;
// The tests ask the server as often as they look at the page.
const options = ["--paired-clock", `${CLOCK},5,5`, "--computer-after", "2", "--requests-per-minute", "6000"];
const [server, browser] = await Promise.all([startServer({ options }), launch()]);
after(() => browser.close().then(server.stop));

const arrive = (t, settings) => Visitor.arrive(t, browser, server.url, { device: SMALL, ...settings });
const seeking = async () => (await server.post("lobby", { list: "open" })).seeking;

/** The server drops a page that stalls for a few seconds, until it asks again. */
async function untilSeeking(visitor, kind) {
  let counts;
  await visitor.until(async () => (counts = await seeking())[kind]);
  return counts;
}

async function wholeLog(match, from = 0) {
  const { entries } = await (await fetch(`${server.url}api/matches/${match}/log/${from}`)).json();
  return entries.length === 0 ? [] : [...entries, ...(await wholeLog(match, from + entries.length))];
}

test("two strangers finish a race to 2 with a timeout and a change of device, and their ratings move", async (t) => {
  // The shot clock on screen must keep true time.
  const [ann, bob, phone] = await Promise.all(
    [SMALL, SMALL, LIGHT_PHONE].map((device) => arrive(t, { device, hurry: 1 })),
  );
  const traced = [ann, bob, phone].map(traces);
  await turnTo(phone, "You");
  await playAnyone(ann, { name: MARKUP, game: "Nine-ball" });
  await wish(bob, { name: "Bob", game: "Eight-ball", race: 5 });
  await bob.click(/^Nine-ball: someone is waiting/);
  const [match, same] = await Promise.all([ann, bob].map(seated));
  assert.equal(match, same);

  let table = await agree([ann, bob], 0);
  const players = table.names.map((name) => ({ [MARKUP]: ann, Bob: bob })[name]);
  const advance = async () => {
    assert.ok(table.state.actions < 100, "the match did not end");
    const player = players[table.state.turn];
    table = await agree(players, (await play(player, { tries: player === ann })).state.actions);
  };
  while (table.state.actions < 2 || table.state.must_choose) await advance();

  // One lets the clock run out, while the other moves to a phone.
  const late = players[table.state.turn];
  const mover = players[1 - table.state.turn];
  let secret;
  await late.glimpse(/\b[1-5] s left/, async () => {
    secret = await showSecret(mover);
    await pasteSecret(phone, secret);
    assert.equal(await seated(phone), match);
    await mover.tab.close();
  });
  players[1 - table.state.turn] = phone;
  await phone.photograph("clock-phone");
  table = await agree(players, table.state.actions + 1);
  assert.match(table.ruling, /time/i);
  while (!table.state.outcome) await advance();

  const log = await wholeLog(match);
  const winner = table.state.outcome.won.side;
  assert.equal(table.state.scoresheet.racks[winner], 2);
  assert.deepEqual(log.at(-1).position.after.state, table.state);
  assert.equal(log.filter(({ deed }) => deed.act === "timeout").length, 1);
  t.diagnostic(`after ${table.state.actions} actions: ${table.ruling}`);

  // By Glicko-2's formulas, one game between two newcomers at 1500 ± 350 moves each by 162, and leaves ± 290.
  await players[winner].untilShown(/You win.*Your rating: 1662 \(\+162\)\..*: 1338 \(−162\)/);
  await players[1 - winner].untilShown(/Your rating: 1338 \(−162\)\..*: 1662 \(\+162\)/);
  await late.photograph("rated");
  await phone.photograph("rated-phone");
  await turnTo(phone, "You");
  await phone.untilSaid(players[winner] === phone ? /Won 1 of 1[^]*1662\s+± 290/ : /Won 0 of 1[^]*1338\s+± 290/);
  await phone.photograph("you-phone");
  await turnTo(phone, "Your matches");
  await phone.untilSaid(/won · (2–[01]|[01]–2)\n.*Race to 2 · Rated/);
  assert.ok(![...traced.flat(), server.log, JSON.stringify(log)].join().includes(secret));
});

test("a wait can be cancelled, outlasts a reload, and ends in a race with the computer", async (t) => {
  const ann = await arrive(t, { device: LIGHT_PHONE });
  await playAnyone(ann, { name: "\u200b", game: "Snooker", race: 3 });
  await ann.untilSaid(/A name needs a letter/);
  await ann.tab.locator("#find-name").fill("Ann");
  await ann.click("Play anyone");
  assert.equal((await untilSeeking(ann, "snooker")).snooker, 1);
  await ann.click("Cancel");
  await ann.until(async () => !(await seeking()).snooker);

  await ann.choose("Online");
  await ann.tab.getByRole("button", { name: "Play anyone" }).dblclick();
  await ann.reload();
  await ann.untilSaid(/Snooker, a race to 3[^]*Nobody has come yet/);
  assert.deepEqual(await untilSeeking(ann, "snooker"), { snooker: 1 });
  await ann.photograph("waiting-phone");
  await ann.click("Play the computer");
  await ann.untilShown(/race to 3/);
  const { kind, names } = await ann.look();
  assert.ok(kind === "snooker" && /computer/i.test(names[1]), names.join());
  await ann.until(async () => !(await seeking()).snooker);
});

test("two tabs wait as one player, and a pairing that is missed or cancelled too late is not lost", async (t) => {
  const ann = await arrive(t);
  const second = await ann.openTab(server.url);
  for (const tab of [ann, second]) await wish(tab, { name: "Ann", game: "Carom" });
  for (const tab of [ann, second]) await tab.click("Play anyone");
  for (const tab of [ann, second]) await tab.untilSaid(/Nobody has come yet/);
  assert.equal((await untilSeeking(ann, "carom")).carom, 1);

  // From here the tabs' requests arrive, and their answers do not.
  const context = ann.tab.context();
  await context.route("**/api/pairing", (route) =>
    route.fetch().then(
      () => route.abort(),
      () => {},
    ),
  );
  const { player } = await server.post("players", { name: "Cy" });
  let pairing;
  await ann.until(async () => (pairing = await server.post("pairing", { player, kind: "carom" })).status === "paired");
  await second.click("Cancel");
  assert.equal(await seated(second), pairing.id);
  await ann.reload();
  await context.unrouteAll({ behavior: "ignoreErrors" });
  assert.equal(await seated(ann), pairing.id);

  const later = await ann.openTab(server.url);
  await later.untilSaid(/Your rated match is not over/);
  await later.click("Go back to it");
  assert.equal(await seated(later), pairing.id);
  assert.equal((await server.post("player/matches", { player })).matches.length, 1);
});
