// The seats that this browser holds, and their moves that wait to be sent. Tokens are never put in an address.

/** @import { Seat, Waiting } from "../types.js" */

import { browser, randomHex, tab } from "./storage.js";

/** Each seat and move has a key of its own, so that tabs cannot overwrite each other's. */
const SEAT = "seat:";
const MOVE = "move:";
/** Marks a match to be left out of the list, where the server would put it back. */
const FORGOTTEN = "forgotten:";
/** Room for a seat and a move, in characters. */
const ROOM = 2_000;

/** @returns {Seat[]} */
export function allSeats() {
  const seats = [...browser.entries(SEAT).map(([, seat]) => seat), ...firstReleaseSeats()];
  const sound = seats.filter((seat) => typeof seat?.token === "string" && isId(seat.match));
  return sound.filter((seat, index) => sound.findIndex(({ token }) => token === seat.token) === index);
}

/**
 * The first release kept them all in one list.
 * @returns {Seat[]}
 */
function firstReleaseSeats() {
  const seats = browser.read("seats");
  return Array.isArray(seats) ? seats : [];
}

/**
 * The seat that this tab took. Two tabs of one browser can play each other.
 * @param {string} match
 * @param {Seat[]} seats
 */
export function tabSeat(match, seats = allSeats()) {
  const token = tab.read(`seat:${match}`);
  return seats.find((seat) => seat.token === token);
}

/** @param {string} match */
export function anySeat(match) {
  return tabSeat(match) ?? allSeats().find((seat) => seat.match === match);
}

/** @param {Seat} seat */
export function holdSeat(seat) {
  browser.write(SEAT + seat.token, seat);
  dropJoiningKey(seat.match);
  tab.write(`seat:${seat.match}`, seat.token);
}

/** @param {string} match */
export function forgetMatch(match) {
  for (const [key, held] of [...browser.entries(SEAT), ...browser.entries(MOVE)]) {
    if (held?.match === match) browser.remove(key);
  }
  const others = firstReleaseSeats().filter((seat) => seat?.match !== match);
  if (others.length < firstReleaseSeats().length) browser.store("seats", others);
  browser.write(FORGOTTEN + match, true);
}

/** @param {string} match */
export const isForgotten = (match) => browser.read(FORGOTTEN + match) !== null;

/** @param {string} match */
export const recallMatch = (match) => browser.remove(FORGOTTEN + match);

export const canStoreSeat = () => browser.hasRoom(ROOM);

/** Whether a seat or a move would go with this tab. */
export const hasUnstoredSeat = () => browser.unstored(SEAT).length + browser.unstored(MOVE).length > 0;

/**
 * The oldest first.
 * @returns {Waiting[]}
 */
export function waitingMoves() {
  const moves = browser.entries(MOVE).map(([, move]) => move);
  return moves.filter((move) => typeof move?.text === "string").sort((a, b) => a.time - b.time);
}

/** @param {Waiting} move */
export const holdMove = (move) => browser.write(MOVE + move.id, move);

/** @param {string} id */
export const dropMove = (id) => browser.remove(MOVE + id);

/** A move that has no token would go out in the name of this browser's next player. */
export function dropPlayersMoves() {
  for (const { id, token } of waitingMoves()) if (token === undefined) dropMove(id);
}

/**
 * Stored before a seat is asked for, so that if the answer is lost, asking again gives the same seat.
 * @param {string} match
 * @returns {string}
 */
export function joiningKey(match) {
  const key = browser.read(`key:${match}`) ?? randomHex();
  browser.write(`key:${match}`, key);
  return key;
}

/** @param {string} match */
export const dropJoiningKey = (match) => browser.remove(`key:${match}`);

/** @param {string} match */
export const hasAskedToJoin = (match) => browser.read(`key:${match}`) !== null;

/** @param {string} text a match's id, an invitation or a player's secret */
export const isId = (text) => /^[0-9a-f]{32}$/.test(text);
