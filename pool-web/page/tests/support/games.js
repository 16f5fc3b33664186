// Games and matches that several tests begin with.

import assert from "node:assert/strict";

import { easiestPot } from "./aim.js";

export const MARKUP = `<img src=x onerror="a()">'&`;

/** Two people at nine-ball, just after the break. */
export async function breakOff(player, name = "Friday") {
  await player.open(JSON.stringify({ name, game: { kind: "nine-ball", seed: 1, players: ["human", "human"] } }));
  await player.press("Place here");
  return player.act(() => player.press("Shoot"));
}

/** One soft shot of `classic`, which pots nothing. */
export async function nudge(player) {
  await player.open(JSON.stringify({ game: { kind: "classic", seed: 1 } }));
  return player.shoot({ towards: [450, 260], pull: 30 });
}

/** One action of a player who tries to win, or of one who only ever nudges the cue ball. */
export async function play(player, { tries }) {
  // For half a second, a button that takes the place of the last one pressed cannot be found.
  await player.skip(0.6);
  const table = await player.look();
  const { state, balls, cueBall, corners } = table;
  if (state.must_choose) return player.act(() => player.press(state.choices[0].label));
  if (await player.find("Place here")) {
    const { from } = tries && !state.is_break ? easiestPot(table, { inHand: true }) : {};
    if (from) return player.act(() => player.drag(from));
    await player.press("Place here");
  }
  if (state.is_break) return player.shoot({ towards: easiestPot(table).towards, pull: 240 });
  if (tries) return player.shoot({ ...easiestPot(table), pull: 105, draw: true });
  const middle = [0, 1].map((i) => (corners[0][i] + corners[1][i]) / 2 + 1);
  assert.ok(balls[cueBall]);
  return player.shoot({ towards: middle, pull: 13 });
}

export const linkIn = (player, label) => player.tab.getByLabel(label).inputValue();

/** Creates a match with a known rack, and returns its links. `picks` are pressed in the menu. */
export async function create(host, name, ...picks) {
  await host.tab.evaluate(() => {
    const send = fetch;
    const seeded = (options) => ({ ...options, body: JSON.stringify({ ...JSON.parse(options.body), seed: 1 }) });
    window.fetch = (url, options) => send(url, url === "api/matches" ? seeded(options) : options);
  });
  await host.press("Menu");
  for (const label of [...picks, "Play a friend online"]) await host.press(label);
  await host.tab.locator("#create").getByLabel("Your name").fill(name);
  await host.click("Create the match");
  return { invitation: await linkIn(host, "Invitation"), watch: await linkIn(host, "Spectator link") };
}

export async function join(guest, name) {
  await guest.tab.locator("#join").getByLabel("Your name").fill(name);
  await guest.click("Take a seat");
}

/** Waits until everyone shows the position after so many actions, and checks that it is the very same. */
export async function agree(visitors, actions) {
  const isThere = (seen) => seen.state.actions === actions && !seen.moving && seen.names.length > 1;
  const watch = (visitor) => visitor.until((seen) => isThere(seen) || visitor.skip(2));
  const tables = await Promise.all(visitors.map(watch));
  for (const { state, ruling } of tables) assert.deepEqual([state, ruling], [tables[0].state, tables[0].ruling]);
  return tables[0];
}

/** Run in the page before its own scripts, it does what a browser set to block site data does. */
export function blockStorage() {
  const get = () => {
    throw new DOMException("denied", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
}

/** Run in the page, it uses up the browser's real storage but for so many characters. */
export function fillStorage(left = 0) {
  localStorage.setItem("gap", " ".repeat(left));
  for (let size = 1 << 20, index = localStorage.length; size >= 1;) {
    try {
      localStorage.setItem(`other:${index++}`, " ".repeat(size));
    } catch {
      size >>= 1;
    }
  }
  localStorage.removeItem("gap");
}

/** Run in the page, it fills the storage on the first visit. */
export function putBack(stored) {
  if (!location.host || localStorage.length > 0) return;
  for (const [name, items] of Object.entries(stored)) Object.assign(window[name], items);
}
