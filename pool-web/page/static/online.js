// The match that this page is in, as a player or a spectator.

/** @import { MatchNotice, Overview, Seat, Settings, Standing } from "../types.js" */
/** @import { Page } from "./pool.js" */
/** @import { Stage } from "./stage.js" */

import { pushAddress, replaceAddress } from "./address.js";
import { Courier } from "./courier.js";
import { closeDialogs, dialog, showDialog, showMessage } from "./dialogs.js";
import { fetchProfile, hasLostPlayer, onNewSecret, storedSecret } from "./player.js";
import { hasRoom, offerToCreate, offerToJoin, showLinks, showPlayers } from "./seating.js";
import {
  anySeat,
  dropMove,
  hasAskedToJoin,
  holdMove,
  holdSeat,
  isId,
  recallMatch,
  tabSeat,
  waitingMoves,
} from "./seats.js";
import { Refusal, request } from "./server.js";
import { MatchSocket } from "./socket.js";
import { randomBytes } from "./storage.js";

const TITLE = document.title;

/**
 * @typedef {object} Visit
 * @property {string} match
 * @property {MatchSocket} socket
 * @property {Seat} [seat] if it is held by token
 * @property {boolean} asPlayer whether to take the seat of this browser's player, if they have one
 * @property {(standing: Standing) => void} [greet] called when the server has first said who the visitor is
 * @property {Standing} [standing]
 * @property {() => void} [offerSeat] while the visitor holds an invitation that they have not used, or a challenge is open
 */

export class Online {
  #page;
  #stage;
  #courier;
  /** @type {Visit | undefined} */
  #visit;

  /**
   * @param {Page} page
   * @param {Stage} stage
   */
  constructor(page, stage) {
    this.#page = page;
    this.#stage = stage;
    this.#courier = new Courier((message) => stage.change(() => page.toast(message)));
    onNewSecret(() => this.#reconnect());
  }

  isInMatch() {
    return this.#visit !== undefined;
  }

  /** Shows the match's players and links, or the seat that is on offer. */
  showMatch() {
    const visit = this.#visit;
    if (!visit?.standing) return;
    if (visit.offerSeat && hasRoom(visit.standing)) visit.offerSeat();
    else showDialog("match");
  }

  /**
   * Offers a match, by default a private one of the game that is chosen in the menu.
   * @param {Settings} [challenge]
   */
  offerToCreate(challenge) {
    offerToCreate(challenge ?? JSON.parse(this.#page.chosen()), {
      isPublic: challenge !== undefined,
      change: () => this.chooseMatch(),
      seated: (seat) => {
        pushAddress(`match=${seat.match}`);
        this.#sit(seat.match, seat);
      },
    });
  }

  /** Opens the menu, where a match's game and terms are picked. */
  chooseMatch() {
    closeDialogs();
    this.#stage.change(() => this.#page.chooseMatch());
  }

  /**
   * Follows a link to a match.
   * @param {string} match
   * @param {{invitation: string | null, watching: boolean}} link
   * @throws {Refusal} if the link leads nowhere
   */
  async follow(match, { invitation, watching }) {
    if (!isId(match) || (invitation !== null && !isId(invitation))) {
      const what = invitation === null ? "link" : "invitation";
      throw new Refusal("malformed", `this ${what} is damaged, or was cut short; ask for it again, and copy all of it`);
    }
    const address = location.href;
    const overview = await lookUp(match, invitation);
    if (location.href !== address) return;

    // The last seat may have gone to this visitor, in an answer that was lost.
    const hasAsked = hasAskedToJoin(match);
    const isOpen = overview !== undefined && (overview.entry.names.length < overview.info.seats || hasAsked);
    const isInvited = invitation !== null && isOpen;
    const seat = watching ? undefined : isInvited ? tabSeat(match) : anySeat(match);
    if (seat) return this.#sit(match, seat);

    const visit = this.#enter({ match, asPlayer: !watching && !isInvited });
    if (isInvited || (isOpen && overview.info.public)) {
      visit.offerSeat = () => offerToJoin({ match, invitation, overview }, (seat) => this.#sit(match, seat));
    }
    if (isInvited) return visit.offerSeat?.();
    visit.greet = (standing) => {
      if (standing.seat !== null) {
        visit.offerSeat = undefined;
        replaceAddress(`match=${match}`);
      } else if (watching) {
        this.#page.toast("You are watching.");
      } else if (visit.offerSeat && (hasRoom(standing) || hasAsked)) {
        visit.offerSeat();
      } else if (!hasRoom(standing)) {
        if (invitation !== null) replaceAddress(`watch=${match}`);
        this.#page.toast("Every seat is taken, so you are watching.");
      } else {
        this.#page.toast("You are watching: this link has no invitation. If it was cut short, ask for it again.");
      }
    };
  }

  /** Stops taking part. True if the match is still on the table, and another game should be opened. */
  leave() {
    this.#visit?.socket.close();
    this.#visit = undefined;
    document.title = TITLE;
    this.#courier.deliverAllBut(null);
    return this.#page.leaveMatch();
  }

  /** @param {MatchNotice} notice */
  obey(notice) {
    const visit = this.#visit;
    if (!visit) return;
    switch (notice.type) {
      case "send":
        return visit.socket.send(notice.text);
      case "waiting":
        return holdMove({ ...notice, match: visit.match, token: visit.seat?.token, time: Date.now() });
      case "disowned":
        // Asking finishes a replacement, or else finds the secret lost. Either way the visit then reconnects.
        return void fetchProfile().catch(() => {});
      case "answered":
        return dropMove(notice.id);
      case "recall":
        return this.#recall(visit, notice.from);
      case "standing":
        return this.#update(visit, notice);
    }
  }

  /**
   * Without these entries only Replay and Review are lost, so a failure is let pass.
   * @param {Visit} visit
   * @param {number} from
   */
  async #recall(visit, from) {
    const response = await fetch(`api/matches/${visit.match}/log/${from}`).catch(() => undefined);
    const text = await response?.text().catch(() => undefined);
    if (text && this.#visit === visit) this.#stage.change(() => this.#page.recall(text));
  }

  /**
   * @param {Visit} visit
   * @param {Standing} standing
   */
  #update(visit, standing) {
    const before = visit.standing;
    const { names, seat, terms } = standing;
    visit.standing = standing;
    document.title = standing.to_play ? `Your turn · ${TITLE}` : TITLE;
    showPlayers(standing);
    if (!before) visit.greet?.(standing);
    if (before?.names.length === names.length && before.seat === seat && before.round === standing.round) return;

    showLinks(visit, standing);
    if (seat === null && typeof before?.seat === "number" && hasLostPlayer()) tellOfLostSeat();
    if (seat === null) return;
    recallMatch(visit.match);
    if (visit.seat) holdSeat({ ...visit.seat, seat, name: names[seat], title: `${terms.title}: ${names.join(" v ")}` });
    if (!before && hasRoom(standing)) showDialog("match");
    if (!before || before.names.length === names.length) return;
    // A host may have gone to look at the lobby.
    if (!hasRoom(standing)) ["match", "online"].forEach((id) => dialog(id).close());
    this.#page.toast(`${names.at(-1)} has joined.`);
  }

  /** The secret has changed, and so may the seat. */
  #reconnect() {
    const visit = this.#visit;
    if (!visit?.asPlayer) return;
    visit.socket.close();
    visit.socket = this.#connect(visit);
  }

  /**
   * @param {string} match
   * @param {Seat} [seat] or else that of this browser's player
   */
  #sit(match, seat) {
    if (seat) holdSeat(seat);
    // The invitation leaves the address bar, where it could be passed on by mistake.
    replaceAddress(`match=${match}`);
    ["create", "join"].forEach((id) => dialog(id).close());
    this.#enter({ match, seat, asPlayer: !seat });
  }

  /**
   * @param {Pick<Visit, "match" | "seat" | "asPlayer">} visitor
   * @returns {Visit}
   */
  #enter(visitor) {
    this.#visit?.socket.close();
    this.#courier.deliverAllBut(visitor.seat || visitor.asPlayer ? visitor.match : null);
    this.#visit = { ...visitor, socket: this.#connect(visitor) };
    return this.#visit;
  }

  /** @param {Pick<Visit, "match" | "seat" | "asPlayer">} visitor */
  #connect({ match, seat, asPlayer }) {
    const page = this.#page;
    const stage = this.#stage;
    const secret = asPlayer ? storedSecret() : undefined;
    const moves = waitingMoves().filter((move) => move.match === match && move.token === seat?.token);
    stage.change(() => {
      page.enterMatch(seat?.token, secret, randomBytes());
      if (seat || secret) for (const move of moves) page.restoreMove(move.round, move.text);
    });
    return new MatchSocket(match, {
      opened: () => stage.change(() => page.connected()),
      received: (text) => stage.change(() => page.receive(text)),
      lost: () => stage.change(() => page.disconnected()),
    });
  }
}

function tellOfLostSeat() {
  const text =
    "Your secret was replaced or deleted on another device. To play on, paste the new one: Menu, Online, You.";
  if (!dialog("online").open) showMessage({ title: "You are now only watching", text });
}

/**
 * A browser is not told why a socket was refused, so this asks first. A passing fault is left to the socket's retries.
 * @param {string} match
 * @param {string | null} invitation checked now, before the guest has typed a name
 * @returns {Promise<Overview | undefined>}
 */
async function lookUp(match, invitation) {
  if (invitation !== null) return request(`matches/${match}/invitation`, { invitation });
  try {
    return await request(`matches/${match}`);
  } catch (error) {
    if (error instanceof Refusal && ["not_found", "no_server", "wrong_version"].includes(error.code)) throw error;
    return undefined;
  }
}
