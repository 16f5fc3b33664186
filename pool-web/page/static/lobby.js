// Find a game: playing anyone, the open challenges, and the public matches to watch.

/** @import { Game, Settings, Summary, Wish } from "../types.js" */

import { goToMatch, onSubmit, row } from "./dialogs.js";
import { find, make, part } from "./dom.js";
import { Pages, fillList, refresher, scoreOf } from "./lists.js";
import { createPlayer, storedSecret, usualName } from "./player.js";
import { termsOf } from "./seating.js";
import { anySeat, canStoreSeat } from "./seats.js";
import { request } from "./server.js";
import { browser } from "./storage.js";

/** The server's limit for a pair. */
const LONGEST_RACE = 9;
const USUAL = { kind: "eight-ball", race: 2 };

export class Lobby {
  #games;
  #owner;
  /** @type {Pages} */
  #open;
  /** @type {Pages} */
  #live;
  /**
   * How many wait to play anyone, by game.
   * @type {Record<string, number>}
   */
  #seeking = {};
  #kind = find("find-kind", HTMLSelectElement);
  #race = find("find-race", HTMLSelectElement);
  #name = find("find-name", HTMLInputElement);
  #refresh = refresher(
    "find",
    () => Promise.all([this.#open.fetch(), this.#live.fetch()]),
    ([open, live]) => this.#list(open, live),
  );

  /**
   * @param {Game[]} games
   * @param {{seek: (wish: Wish) => void, challenge: (settings: Settings) => void}} owner
   */
  constructor(games, owner) {
    this.#games = games.filter(({ players }) => players.includes(2));
    this.#owner = owner;
    this.#open = this.#pages("open");
    this.#live = this.#pages("live");
    this.#kind.append(...this.#games.map(({ name, title }) => make("option", { value: name }, title)));
    for (let race = 1; race <= LONGEST_RACE; race++) this.#race.append(make("option", {}, `${race}`));
    onSubmit("find-form", () => this.#playAnyone());
    part("find-challenge").onclick = () => {
      const { kind, race } = this.#wish();
      owner.challenge({ kind, seats: 2, table: null, options: {}, race: { to: race } });
    };
  }

  show() {
    const { kind, race } = { ...USUAL, ...browser.read("wish") };
    this.#kind.value = this.#games.some(({ name }) => name === kind) ? kind : USUAL.kind;
    this.#race.value = `${race}`;
    this.#name.value = usualName();
    this.#name.disabled = part("find-newcomer").hidden = storedSecret() !== undefined;
    part("find-unstored").hidden = canStoreSeat();
    part("open-list").replaceChildren();
    part("open-none").hidden = part("live").hidden = true;
    this.#open.reset();
    this.#live.reset();
    void this.#refresh();
  }

  /** @param {"open" | "live"} list */
  #pages(list) {
    /** @param {string | null} after */
    const fetchPage = async (after) => {
      const page = await request("lobby", { list, after });
      this.#seeking = page.seeking;
      return page;
    };
    return new Pages(`${list}-more`, fetchPage, this.#refresh);
  }

  /** @returns {Wish} */
  #wish() {
    const wish = { kind: this.#kind.value, race: Number(this.#race.value) || USUAL.race };
    browser.write("wish", wish);
    return wish;
  }

  async #playAnyone() {
    const wish = this.#wish();
    if (!storedSecret()) {
      if (this.#name.disabled) return this.show();
      await createPlayer(this.#name.value.trim());
    }
    // The dialog may have been closed meanwhile.
    if (this.#kind.closest("dialog")?.open) this.#owner.seek(wish);
  }

  /**
   * @param {Summary[]} open
   * @param {Summary[]} live
   */
  #list(open, live) {
    const seekers = this.#games.filter(({ name }) => this.#seeking[name] > 0);
    const offers = [...seekers.map(describeSeeker), ...open.flatMap(describeChallenge)];
    fillList("open-list", offers, (offer) => row({ ...offer, open: () => this.#accept(offer) }));
    part("open-none").hidden = offers.length > 0;

    const matches = live.flatMap(describeLiveMatch);
    fillList("live-list", matches, (match) => row({ ...match, open: () => goToMatch(match.id) }));
    part("live").hidden = matches.length === 0;
  }

  /** @param {{id?: string, kind?: string}} offer */
  #accept({ id, kind }) {
    if (id) return goToMatch(id);
    this.#kind.value = kind ?? "";
    find("find-form", HTMLFormElement).requestSubmit();
  }
}

/** @param {Game} game */
function describeSeeker({ name, title }) {
  return { kind: name, title: `${title}: someone is waiting`, lines: ["Rated · Starts at once"], urgent: true };
}

/** @param {Summary} summary */
function describeChallenge({ id, info, names, seats }) {
  const terms = knownTerms(info);
  if (!terms) return [];
  const places = seats > 2 ? [`${names.length} of ${seats} seats taken`] : [];
  const line = [...places, ...terms.match, `${terms.table} table`, ...terms.rules].join(" · ");
  return [{ id, title: `${terms.title}: ${names.join(" v ")}`, lines: [anySeat(id) ? "Your own" : "", line] }];
}

/** @param {Summary} summary */
function describeLiveMatch(summary) {
  const { id, info, names, round } = summary;
  const terms = knownTerms(info);
  if (!terms) return [];
  const rated = info.ratings && round === 0 ? [`Rated ${info.ratings.join(" v ")}`] : [];
  const line = [scoreOf(summary), ...terms.match.slice(0, 1), ...rated].join(" · ");
  return [{ id, title: `${terms.title}: ${names.join(" v ")}`, lines: [line] }];
}

/**
 * A game from a later release is left out of the lists.
 * @param {Settings} info
 */
function knownTerms(info) {
  try {
    return termsOf(info);
  } catch {
    return undefined;
  }
}
