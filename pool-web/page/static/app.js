// Joins the parts: what the view asks for, what the page's own buttons do, and where the address leads.

/** @import { Guide, Notice, Wish } from "../types.js" */
/** @import { KeptGame } from "./kept.js" */
/** @import { Page } from "./pool.js" */

import { address, pushAddress, replaceAddress } from "./address.js";
import { askForText, closeDialogs, isDialogOpen, prepareDialogs, showDialog, showMessage } from "./dialogs.js";
import { explain, find, make, part } from "./dom.js";
import { download, listenToFiles, refuseToOpen } from "./files.js";
import { describeGames } from "./guide.js";
import { Hall } from "./hall.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Keeper, drillToResume, gameToResume, tidyGames, unstoredGames } from "./kept.js";
import { listSamples, offerToLoad } from "./load.js";
import { Online } from "./online.js";
import { hasUnstoredPlayer } from "./player.js";
import { syncRecords } from "./records.js";
import { hasUnstoredSeat } from "./seats.js";
import { offerToShare } from "./share.js";
import { Speaker } from "./speaker.js";
import { Stage } from "./stage.js";

export class App {
  #page;
  #guide;
  /** @type {Stage} */
  #stage;
  #keeper;
  /** @type {Online} */
  #online;
  #speaker = new Speaker();
  #canvas = find("table", HTMLCanvasElement);
  /**
   * The page's own buttons in the menu, by label.
   * @type {Map<string, () => void>}
   */
  #buttons = new Map();
  /** @type {Hall | undefined} */
  #hall;

  /**
   * @param {Page} page
   * @param {WebAssembly.Memory} memory
   * @param {Guide} guide
   */
  constructor(page, memory, guide) {
    this.#page = page;
    this.#guide = guide;
    this.#stage = new Stage(page, memory, this.#canvas, this.#speaker, {
      answer: () => this.#answer(),
      // A match cannot wait, but the computer and the clock can.
      isPaused: () => isDialogOpen() && !this.#online.isInMatch(),
    });
    this.#keeper = new Keeper(page);
    this.#online = new Online(page, this.#stage);
  }

  start() {
    this.#listenToPlayer();
    this.#listenToBrowser();
    this.#showButtons();
    tidyGames();
    syncRecords(this.#page);
    // A link to a new game is also the way past a kept game that will not load.
    if (!address().has("game")) this.#resume();
    this.#followAddress();
    this.#stage.start();
    part("curtain").hidden = true;
    this.#canvas.focus();
  }

  /** The page has a match server. */
  offerOnline() {
    this.#hall = new Hall(this.#guide.games, {
      challenge: (settings) => this.#online.offerToCreate(settings),
      playComputer: (wish) => this.#stage.change(() => this.#playComputer(wish)),
    });
    void this.#hall.resume();
    part("about-online").hidden = false;
    this.#stage.change(() => {
      this.#page.offerOnline();
      this.#showButtons();
    });
  }

  #listenToPlayer() {
    const stage = this.#stage;
    prepareDialogs(() => stage.change(() => this.#canvas.focus()));
    listenToPointer(this.#canvas, this.#page, stage);
    listenToKeys(this.#canvas, this.#page, stage, {
      z: () => [true, false].forEach((down) => this.#page.key("u", down)),
      s: () => this.#download(),
      o: () => this.#offerToLoad(),
    });
    listenToFiles((name, bytes) => stage.change(() => this.#openFile(name, bytes, name)));
    listSamples(this.#guide.samples, (name, bytes) => stage.change(() => this.#openFile(name, bytes)));
    describeGames(this.#guide.games, (name) => stage.change(() => this.#startGame(name)));
    part("match-leave").onclick = () => stage.change(() => this.#leaveMatch());
    part("match-new").onclick = () => this.#online.chooseMatch();
  }

  #listenToBrowser() {
    // A phone closes a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && this.#keeper.keep());
    addEventListener("beforeunload", (event) => {
      this.#keeper.keep();
      if (unstoredGames().length > 0 || hasUnstoredSeat() || hasUnstoredPlayer()) event.preventDefault();
    });
    addEventListener("pagehide", () => this.#keeper.keep());
    addEventListener("hashchange", () => {
      closeDialogs();
      this.#stage.change(() => this.#followAddress());
    });
  }

  #showButtons() {
    const hall = this.#hall;
    this.#buttons = new Map();
    if (hall) this.#buttons.set("Online", () => hall.show());
    this.#buttons.set("Guide", () => showDialog("guide"));
    this.#buttons.set(this.#speaker.isOn() ? "Mute" : "Unmute", () => {
      this.#speaker.toggle();
      this.#showButtons();
    });
    if (document.fullscreenEnabled) this.#buttons.set("Full screen", toggleFullScreen);
    this.#page.setButtons([...this.#buttons.keys()]);

    // A screen reader cannot see the canvas's menu, so it has them as links.
    const links = new Map(this.#buttons).set("Load", () => this.#offerToLoad());
    const buttons = [...links].map(([label, act]) => make("button", { onclick: () => this.#stage.change(act) }, label));
    part("links").replaceChildren(...buttons);
  }

  #answer() {
    /** @type {Notice[]} */
    const notices = JSON.parse(this.#page.notices());
    notices.forEach((notice) => this.#obey(notice));
    const status = this.#page.status();
    if (part("status").textContent !== status) part("status").textContent = status;
  }

  /** @param {Notice} notice */
  #obey(notice) {
    switch (notice.type) {
      case "keep":
        if (address().has("replay") || address().has("position")) pushAddress("");
        return this.#keeper.keep();
      case "save":
        return this.#download();
      case "load":
        return this.#offerToLoad();
      case "button":
        return [...this.#buttons.values()][notice.index]();
      case "share":
        return offerToShare(this.#page);
      case "records":
        return syncRecords(this.#page);
      case "prompt":
        return askForText(notice, (text) => this.#stage.change(() => this.#page.enterText(text)));
      case "say":
        return console.info(notice.text);
      case "invite":
        return this.#online.offerToCreate();
      case "match":
        return this.#online.showMatch();
      case "leave":
        return this.#leaveMatch();
      case "dismissed":
        this.#backToOwnGame();
        return showMessage({ title: "Cannot go on with this match", text: notice.reason });
      default:
        return this.#online.obey(notice);
    }
  }

  #download() {
    const text = this.#page.save();
    if (text !== undefined) download(this.#page.title(), text);
    else this.#page.toast(this.#online.isInMatch() ? "The server keeps a match." : "This game is too large to save.");
  }

  #offerToLoad() {
    this.#keepIfBegun();
    offerToLoad((game) => this.#stage.change(() => this.#openKept(game) && this.#opened()));
  }

  /** @param {string} name */
  #startGame(name) {
    this.#keepIfBegun();
    this.#page.startGame(name);
    this.#opened();
  }

  /** @param {Wish} wish */
  #playComputer({ kind, race }) {
    this.#keepIfBegun();
    this.#page.startRace(kind, race);
    this.#opened();
  }

  /**
   * Opens a config file or a save, and reports its faults or repairs.
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {string} [file] if it is the player's own, what Load calls it
   */
  #openFile(name, bytes, file) {
    this.#keepIfBegun();
    try {
      const lines = this.#page.openFile(bytes);
      this.#opened(file);
      if (lines.length === 0) return;
      showMessage({ title: `Opened ${name}`, text: "It can be played, but look at what was found in it:", lines });
    } catch (error) {
      refuseToOpen(name, explain(error));
    }
  }

  /** @param {KeptGame} game */
  #openKept(game) {
    try {
      this.#keeper.open(game);
      return true;
    } catch (error) {
      refuseToOpen(`your game of ${game.kept.title}`, explain(error));
      return false;
    }
  }

  /** @param {string} name */
  #openDrill(name) {
    try {
      this.#page.startGame(name);
      return true;
    } catch {
      return false;
    }
  }

  /** False if there is no kept game that will open. */
  #resume() {
    const drill = drillToResume();
    if (drill !== undefined && this.#openDrill(drill)) return true;
    const game = gameToResume();
    return game !== undefined && this.#openKept(game);
  }

  /**
   * Another game of the player's own is on the table.
   * @param {string} [file]
   */
  #opened(file) {
    closeDialogs();
    this.#online.leave();
    pushAddress("");
    this.#keeper.keep(file);
  }

  #keepIfBegun() {
    if (this.#page.hasProgress()) this.#keeper.keep();
  }

  #leaveMatch() {
    closeDialogs();
    pushAddress("");
    this.#backToOwnGame();
  }

  #backToOwnGame() {
    const isAway = this.#online.leave() || this.#page.isShared();
    if (isAway && !this.#resume()) this.#page.startGame("classic");
  }

  #followAddress() {
    const link = address();
    const match = link.get("watch") ?? link.get("match");
    const replay = link.get("replay");
    const position = link.get("position");
    const game = link.get("game");
    /** @param {unknown} error */
    const refuse = (error) => showMessage({ title: "Cannot open this link", text: explain(error) });
    this.#keepIfBegun();
    this.#backToOwnGame();
    try {
      if (match !== null) {
        this.#online.follow(match, { invitation: link.get("invite"), watching: link.has("watch") }).catch(refuse);
      } else if (replay !== null) {
        this.#page.openReplay(replay);
      } else if (position !== null) {
        this.#page.openPosition(position);
      } else if (game !== null) {
        // A reload should go on with this game, not start another.
        replaceAddress("");
        this.#startGame(game);
      }
    } catch (error) {
      refuse(error);
    }
  }
}

function toggleFullScreen() {
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}
