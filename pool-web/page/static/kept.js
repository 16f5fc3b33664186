// The games that this browser keeps. Only the player removes one that has been begun.

/** @import { Kept } from "../types.js" */
/** @import { Page } from "./pool.js" */

import { pack, summarise, unpack } from "./pool.js";
import { browser, randomHex, tab } from "./storage.js";

/** @typedef {{key: string, kept: Kept}} KeptGame */

const GAME = "game:";
const DRILL = "drill:";
/** A longer save is compressed. */
const LONGEST_PLAIN = 20_000;
/** Games leave this many characters free, for seats and waiting moves. */
const SPARE = 50_000;
/** Other tabs may have games open that are not yet begun, so a few of those stay. */
const MOST_UNBEGUN = 8;

const BLOCKED = "This browser's storage is off, so your game ends with this tab. Save, in the menu, makes a file.";
const FULL = "This browser has no room for your game. In the menu, Load can remove old ones, and Save makes a file.";

export class Keeper {
  #page;
  /**
   * Where each game is kept, and how it stood when this tab last put or found it there. They go by serial, since a
   * game comes back from the practice table. Only the latest has its text, which may be megabytes long.
   * @type {Map<number, {key: string, time: number, file?: string, isHelped?: true, text?: string, revision: number}>}
   */
  #places = new Map();
  #hasWarned = false;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  /**
   * @param {KeptGame} game
   * @throws why it will not open
   */
  open({ key, kept }) {
    const text = textOf(kept);
    this.#page.openFile(new TextEncoder().encode(text));
    if (kept.isHelped) this.#page.noteHelp();
    this.#note(key, kept, text);
  }

  /**
   * Stores the game on the table. Each game has a place of its own, so opening another loses nothing.
   * @param {string} [file] the name of the file that it has just come from
   */
  keep(file) {
    const page = this.#page;
    const drill = page.drill();
    if (drill !== undefined) return void tab.write("game", DRILL + drill);
    const text = page.isShared() ? undefined : page.save();
    if (text === undefined) return;
    const current = this.#places.get(page.serial());
    const isHelped = page.isHelped() || undefined;
    if (text === current?.text && isHelped === current.isHelped) return void tab.write("game", current.key);
    // If another tab has played on from this game, the two part here.
    const isOurs = current !== undefined && browser.read(current.key)?.time === current.time;
    const kept = {
      title: page.title(),
      summary: page.summary(),
      file: current?.file ?? file,
      time: Date.now(),
      hasProgress: page.hasProgress(),
      isHelped,
      ...packIfLong(text),
    };
    if (current?.revision === page.revision()) {
      // Only the clock has run, or a hint been given, which makes it neither a new game nor the latest.
      if (isOurs) browser.store(current.key, { ...kept, time: current.time }, SPARE);
      return;
    }

    if (!isOurs) dropUnbegun();
    let key = isOurs ? current.key : GAME + randomHex();
    if (browser.store(key, kept, SPARE)) {
      this.#hasWarned = false;
    } else {
      // The stored copy stays as it is, for other tabs to play on from.
      if (browser.unstored(key).length === 0) key = GAME + randomHex();
      browser.write(key, kept, SPARE);
      if (kept.hasProgress) this.#warn();
    }
    this.#note(key, kept, text);
  }

  #warn() {
    if (!this.#hasWarned) this.#page.toast(browser.isBlocked() ? BLOCKED : FULL);
    this.#hasWarned = true;
  }

  /**
   * @param {string} key
   * @param {Kept} kept
   * @param {string} text
   */
  #note(key, { time, file, isHelped }, text) {
    for (const place of this.#places.values()) place.text = undefined;
    this.#places.set(this.#page.serial(), { key, time, file, isHelped, text, revision: this.#page.revision() });
    tab.write("game", key);
    browser.write("latest", key);
  }
}

/**
 * The latest first.
 * @returns {KeptGame[]}
 */
export function keptGames() {
  return browser
    .entries(GAME)
    .map(([key, kept]) => ({ key, kept }))
    .filter(({ kept }) => typeof (kept?.text ?? kept?.packed) === "string")
    .filter(({ kept }) => typeof kept.title === "string" && Math.abs(kept.time) < 8e15)
    .sort((a, b) => b.kept.time - a.kept.time);
}

/** This tab's game, or else the one last played or opened. */
export function gameToResume() {
  const games = keptGames();
  const at = (/** @type {string} */ wanted) => games.find(({ key }) => key === wanted);
  return at(tab.read("game")) ?? at(browser.read("latest")) ?? games.at(0);
}

/** The name of the drill that this tab was at, if it was at one. Its attempts are not kept. */
export function drillToResume() {
  const place = String(tab.read("game"));
  return place.startsWith(DRILL) ? place.slice(DRILL.length) : undefined;
}

/** @param {Kept} kept */
export const textOf = (kept) => kept.text ?? unpack(kept.packed ?? "");

/** The keys of the games that have been begun, and would go with this tab. */
export const unstoredGames = () => browser.unstored(GAME).flatMap(([key, kept]) => (kept.hasProgress ? [key] : []));

/** @param {string} key */
export function removeGame(key) {
  browser.remove(key);
  storeWhatFits();
}

/** The first release kept every game uncompressed, and with no summary. One that will not open is left alone. */
export function tidyGames() {
  for (const { key, kept } of keptGames()) {
    const { text, ...rest } = kept;
    if (text === undefined || kept.summary !== undefined) continue;
    const summary = summarise(text);
    if (summary !== undefined) browser.store(key, { ...rest, summary, ...packIfLong(text) });
  }
  storeWhatFits();
}

function storeWhatFits() {
  for (const [key, value] of browser.unstored("")) browser.store(key, value, key.startsWith(GAME) ? SPARE : 0);
}

/** @param {string} text */
const packIfLong = (text) => (text.length > LONGEST_PLAIN ? { packed: pack(text) } : { text });

function dropUnbegun() {
  const unbegun = keptGames().filter(({ kept }) => !kept.hasProgress);
  for (const { key } of unbegun.slice(MOST_UNBEGUN)) browser.remove(key);
}
