// A person at a browser. They act only by pointer and keys, and see the table through the page's snapshot.

import assert from "node:assert/strict";
import { mkdir, readFile, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

import { TARGET } from "./hosts.js";

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const SMALL = { viewport: { width: 900, height: 560 } };
export const PHONE = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { width: 800, height: 360 };

/** Long, since the machine may be busy. Nothing waits this long unless it fails. */
const PATIENCE_MS = 120_000;

/** A press that follows another at the same place any sooner is taken for a double click. */
const SECOND_THOUGHT_MS = 550;

export const IS_FIREFOX = Boolean(process.env.FIREFOX);
/** A phone that is quick to paint, or a small window where there can be none. */
export const LIGHT_PHONE = IS_FIREFOX ? SMALL : { ...PHONE, deviceScaleFactor: 1 };
/** The options of a test that needs a phone. */
export const ON_A_PHONE = { skip: IS_FIREFOX && "only Chromium emulates a phone" };

const FIREFOX_DOWNLOADS = join(TARGET, "downloads");
/** Firefox reports a socket's trouble as an error of the page, though nothing was thrown. */
const SOCKET_NOTICE = /^(Firefox can’t establish a connection to the server at|The connection to) ws:/;

export function launch() {
  if (IS_FIREFOX) {
    const executablePath = process.env.FIREFOX;
    return firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath: FIREFOX_DOWNLOADS });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });
}

/** Runs in the page, before its own scripts. At a rate of 0, time passes only as the visitor waits or skips. */
function hurryTheClock(rate) {
  const [now, requestFrame] = [performance.now.bind(performance), requestAnimationFrame];
  performance.now = () => rate * now();
  window.requestAnimationFrame = (frame) => requestFrame((time) => frame(rate * time));
}

export class Visitor {
  #lastPress = { time: 0 };

  /** A browser of their own, closed when the test ends. The test fails if the page threw or broke its content policy. */
  static async arrive(test, browser, url, { device = DESKTOP, hurry = 6, prepare, given } = {}) {
    const permissions = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ ...device, permissions });
    const faults = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (fault) => SOCKET_NOTICE.test(fault.error().stack) || faults.push(fault.error().stack));
    context.on("console", (line) => /Content Security|panicked/.test(line.text()) && faults.push(line.text()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await context.addInitScript(hurryTheClock, hurry);
    if (prepare) await context.addInitScript(prepare, given);
    return Visitor.#open(context, url, { device, hurry });
  }

  static async #open(context, url, { device, hurry }) {
    const tab = await context.newPage();
    const screen = device.hasTouch && (await context.newCDPSession(tab));
    const visitor = Object.assign(new Visitor(), { tab, device, hurry, screen, asked: [] });
    tab.on("dialog", (question) => visitor.asked.push(question.type()) && question.accept());
    await tab.goto(url);
    await visitor.#loaded();
    return visitor;
  }

  openTab(url) {
    return Visitor.#open(this.tab.context(), url, this);
  }

  async reload() {
    await this.tab.reload();
    await this.#loaded();
  }

  async #loaded() {
    await this.tab.locator("#curtain").waitFor({ state: "hidden" });
    this.page = await this.tab.evaluateHandle(() => import(new URL("main.js", location.href)).then((m) => m.started));
  }

  /** The status line, with the snapshot of a cue game. Places are in the canvas's pixels. */
  look() {
    return this.page.evaluate((page) => ({ ...JSON.parse(page.snapshot()), status: page.status() }));
  }

  /** Lets time pass unpainted. A frame moves the balls 0.1 s at most, and a busy machine gives few frames. */
  skip(seconds) {
    return this.page.evaluate((page, seconds) => {
      for (let left = seconds; left > 0; left -= 0.1) page.advance(0.1);
    }, seconds);
  }

  /** All the text on the canvas. */
  read() {
    return this.page.evaluate((page) => page.lines().join(" "));
  }

  untilShown(pattern) {
    return this.until(async () => pattern.test(await this.read()));
  }

  /** Does something that puts up a passing message, and waits for it. The page watches, so it cannot be missed. */
  async glimpse(pattern, act) {
    const watch = (page, pattern) => {
      const sight = { isSeen: false };
      // The page asks for these after every change and in every frame.
      page.notices = () => {
        sight.isSeen = pattern.test(`${page.lines().join(" ")} ${page.status()}`);
        if (sight.isSeen) delete page.notices;
        return Object.getPrototypeOf(page).notices.call(page);
      };
      return sight;
    };
    const sight = await this.page.evaluateHandle(watch, pattern);
    const result = await act();
    await this.until(() => sight.evaluate(({ isSeen }) => isSeen));
    return result;
  }

  /** Waits until this tab has what another tab of its browser has stored, which takes a while to cross. */
  catchUpWith(other) {
    const stored = ({ tab }) => tab.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));
    return this.until(async () => (await stored(this)) === (await stored(other)));
  }

  async saved() {
    return JSON.parse(await this.page.evaluate((page) => page.save()));
  }

  /** Waits until `test` gives something true, and returns what was seen then. */
  async until(test) {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(30)) {
      const seen = await this.look();
      if (await test(seen)) return seen;
      if (this.hurry === 0) await this.skip(0.1);
      if (Date.now() > deadline) {
        await this.photograph("failure");
        const dialogs = await this.tab.locator("dialog[open]").allInnerTexts();
        assert.fail(`waited in vain for ${test}, with the page saying: ${await this.read()} ${dialogs}`);
      }
    }
  }

  /** Where one of the canvas's buttons is, if it can be pressed. */
  async find(label) {
    const place = await this.page.evaluate((page, label) => [...page.locateButton(label)], label);
    return place.length > 0 ? place : undefined;
  }

  async press(label) {
    let place;
    await this.until(async () => (place = await this.find(label)));
    await this.drag(place);
  }

  /** Presses a button of the menu, which it opens if need be. */
  async choose(label) {
    await this.until(async () => (await this.find("Menu")) ?? this.find(label));
    if (await this.find("Menu")) await this.press("Menu");
    await this.press(label);
  }

  /** Presses a button of the dialog in front. */
  async click(name) {
    const button = this.tab.locator("dialog[open]").getByRole("button", { name, exact: true }).first();
    // An answer from the server may move it at any time, so it could be anywhere.
    await this.#pressAt({}, () => (this.screen ? button.tap() : button.click()));
  }

  async #pressAt({ x, y }, press) {
    const last = this.#lastPress;
    const isElsewhere = Math.hypot(x - last.x, y - last.y) >= 20;
    if (!isElsewhere) await sleep(Math.max(0, last.time + SECOND_THOUGHT_MS - Date.now()));
    await press();
    this.#lastPress = { x, y, time: Date.now() };
  }

  /** The text of each row of a list in a dialog. */
  rows(id) {
    return this.tab.locator(`#${id} > li > :first-child`).allInnerTexts();
  }

  /** Opens Load, and gives the kept games that it lists. */
  async keptGames() {
    await this.tab.keyboard.press("Control+o");
    await this.tab.locator("#load").waitFor();
    return this.rows("kept-list");
  }

  /** Presses at the first place, moves through the others, and lets go unless told to hold. */
  async drag(start, way = [], { hold = false } = {}) {
    const places = await this.tab.evaluate(
      (places) => {
        const canvas = document.querySelector("canvas");
        const { left, top, width, height } = canvas.getBoundingClientRect();
        return places.map(([x, y]) => ({
          x: left + (x * width) / canvas.width,
          y: top + (y * height) / canvas.height,
        }));
      },
      [start, ...way],
    );
    const touch = (type, ...touchPoints) => this.screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const moveTo = (place) => (this.screen ? touch("touchMove", place) : this.tab.mouse.move(place.x, place.y));
    const [first, ...others] = places;
    await this.#pressAt(first, () =>
      this.screen ? touch("touchStart", first) : moveTo(first).then(() => this.tab.mouse.down()),
    );
    for (const place of others) await moveTo(place);
    if (!hold) await (this.screen ? touch("touchEnd") : this.tab.mouse.up());
  }

  /** Drags the cue ball back from `towards`, by so many CSS pixels. */
  async pull({ towards, pull }, options) {
    const { balls, cueBall } = await this.look();
    const [x, y] = balls[cueBall];
    const share = (pull * (this.device.deviceScaleFactor ?? 1)) / Math.hypot(towards[0] - x, towards[1] - y);
    await this.drag([x, y], [[x - share * (towards[0] - x), y - share * (towards[1] - y)]], options);
  }

  /** Does something that counts as an action of the game, and waits for the balls to stop. */
  async act(play) {
    const { state } = await this.look();
    await play();
    return this.until((seen) => seen.state.actions !== state.actions && !seen.moving);
  }

  /** `draw` strikes low, so that the cue ball does not follow into the pocket. */
  async shoot({ draw = false, ...shot }) {
    for (let presses = draw ? 5 : 0; presses > 0; presses--) await this.tab.keyboard.press("s");
    return this.act(() => this.pull(shot));
  }

  /** Does something that hands the player a file, and gives its name and bytes. */
  async download(ask) {
    if (IS_FIREFOX) return this.#downloadToFolder(ask);
    const [file] = await Promise.all([this.tab.waitForEvent("download"), ask()]);
    return { name: file.suggestedFilename(), buffer: await readFile(await file.path()) };
  }

  /** Firefox ESR gives a download no id, and without one Playwright does not report it. */
  async #downloadToFolder(ask) {
    await rm(FIREFOX_DOWNLOADS, { recursive: true, force: true });
    await mkdir(FIREFOX_DOWNLOADS);
    await ask();
    let file;
    await this.until(async () => {
      // Until it is whole, the file is empty and has a ".part" beside it.
      const [name, part] = await readdir(FIREFOX_DOWNLOADS);
      if (!name || part || name.endsWith(".part")) return false;
      file = { name, buffer: await readFile(join(FIREFOX_DOWNLOADS, name)) };
      return file.buffer.length > 0;
    });
    return file;
  }

  async dropFile(name, text) {
    const drop = (canvas, [name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      for (const type of ["dragover", "drop"]) {
        canvas.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      }
    };
    await this.tab.locator("canvas").evaluate(drop, [name, text]);
  }

  /** Drops in a scene that has no faults, and waits for it to open. */
  async open(text) {
    const serial = () => this.page.evaluate((page) => page.serial());
    const before = await serial();
    await this.dropFile("scene.json", text);
    await this.until(async () => (await serial()) !== before);
    assert.deepEqual(await this.tab.locator("dialog[open]").allInnerTexts(), []);
  }

  /** The red, green and blue of a pixel of the canvas. */
  colourAt([x, y]) {
    const read = (canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)];
    return this.tab.locator("canvas").evaluate(read, [x, y]);
  }

  /** Waits for a dialog to say this. */
  untilSaid(pattern) {
    const said = () => this.tab.locator("dialog[open]").allInnerTexts();
    return this.until(async () => pattern.test((await said()).join("\n")));
  }

  dialogText() {
    return this.tab.locator("dialog[open]").innerText();
  }

  async photograph(name) {
    await this.tab.screenshot({ path: join(TARGET, "screenshots", `${name}.png`) });
  }
}
