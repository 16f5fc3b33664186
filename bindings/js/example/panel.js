// The words and buttons around the table.

/** @import { Drawing, Game, Look, Situation, Waiting } from "pool-sim" */
/** @import { Aim } from "./aim.js" */

/** The cue's speed at the end of the slider, in m/s. */
export const FULL_SPEED = 9;
/** The tip's offset at the rim of the little ball, in ball radii. */
export const MOST_OFFSET = 0.5;

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves the page alone if nothing is new, so that a screen reader does not repeat it.
 * @param {string} words
 */
export function say(words, id = "prompt") {
  if (element(id).textContent !== words) element(id).textContent = words;
}

/**
 * @param {Game} game
 * @param {Situation} situation
 * @param {Drawing} drawing
 * @param {(id: string) => void} choose
 */
export function showSituation(game, situation, drawing, choose) {
  const { sides, turn, is_over: isOver, choices } = situation;
  const cards = sides.map(({ name, score, detail, balls }, side) => {
    const className = side === (isOver ? situation.winner : turn % sides.length) ? "side in-turn" : "side";
    const icons = make("div", {}, ...balls.map((ball) => icon(drawing.looks[ball])));
    return make("div", { className }, make("b", {}, `${name}: ${score}`), detail && ` · ${detail}`, icons);
  });
  element("sides").replaceChildren(...cards);
  const buttons = choices.map(({ id, label }) => make("button", { onclick: () => choose(id) }, label));
  element("choices").replaceChildren(...buttons);
  element("again").hidden = !isOver;
  say(game.lastRuling()?.reason ?? "", "ruling");
}

/** @param {Look} look */
function icon({ colour, striped }) {
  const paint = `rgb(${colour})`;
  return make("i", { style: `background: ${striped ? `linear-gradient(#eee 25%, ${paint} 0 75%, #eee 0)` : paint}` });
}

/**
 * @param {Waiting} waiting
 * @param {Aim} aim
 * @param {Situation} situation
 */
export function showStroke(waiting, aim, situation) {
  const { speed = 0, side = 0, top = 0, safety = false, push_out: pushOut = false } = aim.wish;
  const isAiming = waiting === "person" && aim.shot !== null;
  const isCalling = isAiming && !safety && !pushOut;
  document.body.dataset.waiting = waiting;
  say(waiting === "balls" ? "" : aim.advice || situation.prompt);
  element("choices").hidden = waiting !== "person";
  element("stroke").toggleAttribute("disabled", !isAiming);
  element("stroke").hidden = situation.is_over;
  if (isAiming) Object.assign(element("power"), { value: Math.sqrt(speed / FULL_SPEED) });
  element("tip").style.translate = `${(200 * side) / MOST_OFFSET}% ${(-200 * top) / MOST_OFFSET}%`;
  say(`Call: ${situation.balls[aim.calledBall] ?? "a ball"}`, "call-ball");
  element("call-ball").hidden = !isCalling || !situation.call;
  element("call-pocket").hidden = !isCalling || situation.call !== "ball_and_pocket";
  Object.assign(element("safety"), { hidden: !isAiming || !situation.may_play_safe, ariaPressed: safety });
  Object.assign(element("push-out"), { hidden: !isAiming || !situation.may_push_out, ariaPressed: pushOut });
}

// The form opens this page again, with the new game in its address.
element("new").onclick = element("again").onclick = () => {
  const dialog = /** @type {HTMLDialogElement} */ (element("setup"));
  const [game, level, seed] = /** @type {NodeListOf<HTMLInputElement>} */ (dialog.querySelectorAll("[name]"));
  const asked = new URLSearchParams(location.search);
  game.value = asked.get("game") ?? game.value;
  level.value = asked.get("level") ?? level.value;
  seed.value = String(Date.now());
  dialog.showModal();
};
