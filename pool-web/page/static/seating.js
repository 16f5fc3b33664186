// The dialogs of one match: creating it, taking a seat in it, and who is there. The game is chosen in the menu.

/** @import { Overview, Seat, Settings, Standing, Terms } from "../types.js" */

import { dialog, offerLink, onSubmit, showDialog } from "./dialogs.js";
import { find, make, part } from "./dom.js";
import { rememberName, requestAsPlayer, usualName } from "./player.js";
import { terms } from "./pool.js";
import { anySeat, canStoreSeat, dropJoiningKey, joiningKey } from "./seats.js";
import { Refusal, VERSION, request } from "./server.js";

/**
 * @param {Settings} settings
 * @returns {Terms}
 * @throws if this release does not know the game
 */
export const termsOf = (settings) => JSON.parse(terms(JSON.stringify(settings)));

/**
 * @param {Settings} settings
 * @param {{isPublic: boolean, change: () => void, seated: (seat: Seat) => void}} owner
 */
export function offerToCreate(settings, { isPublic, change, seated }) {
  const listed = find("create-public", HTMLInputElement);
  // A public match has at least the usual clock, so that a stranger cannot stall it.
  const wanted = () => ({
    ...settings,
    shot_clock: settings.shot_clock ?? (listed.checked ? {} : null),
    public: listed.checked,
  });
  const show = () => showTerms("create-terms", termsOf(wanted()));
  listed.checked = isPublic;
  listed.onchange = show;
  const { title } = show();
  part("create-title").textContent = `Play ${title} online`;
  part("create-change").onclick = change;
  askName("create", async (name) => {
    const { id, token, invitation } = await requestAsPlayer("matches", { ...wanted(), name });
    seated({ match: id, token, invitation, name, title });
  });
}

/**
 * @param {{match: string, invitation: string | null, overview: Overview}} invite an open challenge needs no invitation
 * @param {(seat?: Seat) => void} seated is given no seat if this browser's player turns out to hold one
 */
export function offerToJoin({ match, invitation, overview }, seated) {
  const { title } = showTerms("join-terms", termsOf(overview.info));
  const verb = invitation === null ? "challenges" : "invites";
  part("join-title").textContent = `${overview.entry.names[0]} ${verb} you to ${title}`;
  part("join-watch").onclick = () => dialog("join").close();
  askName("join", async (name) => {
    // A player has one seat in a match, and a second tab's is held by its token alone.
    const ask = anySeat(match) ? request : requestAsPlayer;
    const body = { invitation, name, key: joiningKey(match), version: VERSION };
    try {
      seated({ match, token: (await ask(`matches/${match}/seats`, body)).token, invitation, name, title });
    } catch (error) {
      const code = error instanceof Refusal && error.code;
      if (code === "match_full") dropJoiningKey(match);
      if (code !== "already_seated") throw error;
      seated();
    }
  });

  const held = anySeat(match);
  part("join-return").hidden = !held;
  if (!held) return;
  Object.assign(part("join-return"), { textContent: `Play as ${held.name}`, onclick: () => seated(held) });
  find("join-name", HTMLInputElement).value = "";
}

/** @param {Standing} standing */
export const hasRoom = ({ names, seats }) => names.length < seats;

/**
 * @param {Standing} standing
 */
export function showPlayers({ names, seats, seat, absent, ratings }) {
  const player = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    if (index >= names.length) return make("li", { className: "free" }, "Free seat");
    const note = index === seat ? " (you)" : absent.includes(index) ? " (away)" : "";
    return make("li", {}, make("bdi", {}, names[index]), ratings.length > 0 ? ` · ${ratings[index]}` : "", note);
  };
  part("match-players").replaceChildren(...Array.from({ length: seats }, player));
}

/**
 * @param {{match: string, seat?: Seat}} visit
 * @param {Standing} standing
 */
export function showLinks({ match, seat }, standing) {
  part("match-title").textContent = showTerms("match-terms", standing.terms).title;
  const isPublic = standing.terms.public;
  const invites = standing.seat !== null && hasRoom(standing) && (isPublic || Boolean(seat?.invitation));
  const invitation = seat?.invitation ? `&invite=${seat.invitation}` : "";
  part("match-listed").hidden = !(invites && isPublic);
  part("match-stay").hidden = standing.seat === null || hasRoom(standing) || !standing.terms.is_pressing;
  part("invite-link").replaceChildren();
  part("invite-link").hidden = !invites;
  if (invites) offerLink("invite-link", `match=${match}${invitation}`, { primary: true });
  part("match-local").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  offerLink("watch-link", `watch=${match}`, { primary: !invites });
}

/**
 * @param {string} id
 * @param {Terms} terms
 */
function showTerms(id, terms) {
  const rules = terms.rules.length > 0 ? `House rules: ${terms.rules.join("; ")}.` : "The usual rules.";
  const facts = [`${terms.seats} players`, `Table: ${terms.table}`, ...terms.match];
  const lines = [terms.description, `${facts.join(". ")}. ${rules}`];
  part(id).replaceChildren(...lines.map((line) => make("p", {}, line)));
  return terms;
}

/**
 * Shows a form that asks for the player's name.
 * @param {"create" | "join"} id
 * @param {(name: string) => Promise<void>} submit
 */
function askName(id, submit) {
  const field = find(`${id}-name`, HTMLInputElement);
  field.value = usualName();
  part(`${id}-unstored`).hidden = canStoreSeat();
  onSubmit(`${id}-form`, async () => {
    await submit(field.value.trim());
    rememberName(field.value.trim());
  });
  showDialog(id);
}
