// The player who lasts. Their secret is kept here, and goes to the server only in bodies and in a socket's hello.

/** @import { Player, Profile } from "../types.js" */

import { allSeats, dropPlayersMoves, isId, tabSeat } from "./seats.js";
import { Refusal, request } from "./server.js";
import { browser, randomHex } from "./storage.js";

const KEY = "player";
/** The server's limit. */
const SEATS_AT_ONCE = 40;
/** The longest that a tab keeps the lock for a new secret, so that a tab that hangs cannot shut the others out. */
const HANDOVER_MS = 30_000;

const LOST = "this browser's secret no longer works; it was replaced or deleted on another device";

/** @type {(() => void)[]} */
const listeners = [];
let announced = storedSecret();
/**
 * The secret whose player has been given this browser's seats, since the page was loaded.
 * @type {string | undefined}
 */
let holder;

addEventListener("storage", announce);

/** @returns {Player} */
function stored() {
  return browser.read(KEY) ?? {};
}

/** @param {Player} player */
function store(player) {
  browser.write(KEY, player);
  announce();
}

function announce() {
  if (announced === storedSecret()) return;
  announced = storedSecret();
  listeners.forEach((listener) => listener());
}

/** @param {() => void} listener called when the secret changes, in this tab or another */
export const onNewSecret = (listener) => void listeners.push(listener);

export function storedSecret() {
  const { secret } = stored();
  return typeof secret === "string" && isId(secret) ? secret : undefined;
}

export const hasLostPlayer = () => stored().isLost === true;

/** Whether the secret would go with this tab. */
export const hasUnstoredPlayer = () => browser.unstored(KEY).length > 0 && storedSecret() !== undefined;

/** The name last played under. */
export const usualName = () => String(browser.read("name") ?? "");

/** @param {string} name */
export const rememberName = (name) => browser.write("name", name);

/**
 * Makes a request that has the secret in its body, if there is one.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 * @throws {Refusal}
 */
export async function requestAsPlayer(path, body = {}) {
  await finishReplacing();
  const player = storedSecret();
  try {
    return await request(path, { ...body, player });
  } catch (error) {
    if (!isBadPlayer(error)) throw error;
    // Another tab may have replaced it meanwhile.
    if (stored().replacing || storedSecret() !== player) return requestAsPlayer(path, body);
    throw lose();
  }
}

/**
 * @param {string} [name] to change it
 * @returns {Promise<Profile>}
 */
export async function fetchProfile(name) {
  const profile = await requestAsPlayer("player", { name });
  if (name !== undefined) rememberName(profile.name);
  return profile;
}

/**
 * Tabs take turns, so that two make one player. A lock can reach another tab before a change to the storage does, so
 * the tab that stores a secret keeps the lock, and the others stop waiting when they see the secret.
 * A page on plain HTTP has no locks, and there the later one gives way.
 * @param {string} name
 */
export async function createPlayer(name) {
  const create = async () => {
    if (storedSecret()) return;
    const { player } = await request("players", { name });
    if (storedSecret()) return;
    rememberName(name);
    store({ secret: player });
  };
  // A browser whose storage is switched off refuses locks too.
  if (!navigator.locks || browser.isBlocked() || storedSecret()) return create();
  const waiting = new AbortController();
  await new Promise((done, failed) => {
    const inTurn = async () => {
      done(await create());
      if (hasUnstoredPlayer()) return;
      await new Promise((release) => {
        onNewSecret(() => release(undefined));
        setTimeout(release, HANDOVER_MS);
      });
    };
    onNewSecret(() => storedSecret() && done(waiting.abort()));
    navigator.locks.request(KEY, { signal: waiting.signal }, inTurn).catch(failed);
  });
}

/**
 * Finds whose a secret is, and changes nothing.
 * @param {string} typed
 * @returns {Promise<{secret: string, profile: Profile}>}
 */
export async function lookUpPlayer(typed) {
  const secret = typed.toLowerCase().replace(/[\s"'.-]/g, "");
  if (!isId(secret)) throw new Refusal("malformed", "a secret is 32 digits and letters from a to f; copy all of it");
  try {
    return { secret, profile: await request("player", { player: secret }) };
  } catch (error) {
    if (!isBadPlayer(error)) throw error;
    throw new Refusal("bad_player", "no player has this secret; it may have been replaced or deleted");
  }
}

/**
 * @param {string} secret
 * @param {string} name
 */
export function becomePlayer(secret, name) {
  if (secret !== storedSecret()) dropPlayersMoves();
  rememberName(name);
  store({ secret });
}

export function forgetPlayer() {
  dropPlayersMoves();
  store({});
}

export async function deletePlayer() {
  await requestAsPlayer("player/delete");
  browser.remove("name");
  forgetPlayer();
}

/** The key is stored first, so that if the answer is lost, asking again gives the same new secret. */
export async function replaceSecret() {
  store({ replacing: randomHex(), ...stored() });
  await finishReplacing();
}

async function finishReplacing() {
  const { secret, replacing } = stored();
  if (!replacing) return;
  try {
    const { player } = await request("player/secret", { player: secret, key: replacing });
    if (storedSecret() === secret) store({ secret: player });
  } catch (error) {
    if (!isBadPlayer(error)) throw error;
    if (storedSecret() === secret) throw lose();
  }
}

/** Gives the player the seats that this browser holds by token, so that they open on any device. The tokens stay. */
export async function giveSeatsToPlayer() {
  const secret = storedSecret();
  if (secret === undefined || secret === holder) return;
  // Of two seats in one match, they can have only this tab's.
  const chosen = allSeats().filter(({ match, token }, _, all) => (tabSeat(match, all)?.token ?? token) === token);
  const seats = chosen.map(({ match, token }) => ({ id: match, token }));
  while (seats.length > 0) await requestAsPlayer("player/seats", { seats: seats.splice(0, SEATS_AT_ONCE) });
  holder = secret;
}

function lose() {
  store({ isLost: true });
  return new Refusal("bad_player", LOST);
}

/** @param {unknown} error */
const isBadPlayer = (error) => error instanceof Refusal && error.code === "bad_player";
