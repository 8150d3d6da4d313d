/** Opens /match/, which is always made in the browser, and /runs/<id>/match/ when the server cannot. */

import { MATCH_HANDS, OPPONENTS } from "../../engine/opponents/roster.js";
import { recordedMoves } from "../../engine/rules/match.js";
import { hasGoal } from "../../engine/rules/setup.js";
import { replaceAddress } from "../../lib/back.js";
import { create } from "../../lib/dom.js";
import { loadFile, loadModule } from "../../lib/load.js";
import { SITE_PATH, storage } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { continuationOf } from "../../sync/chains.js";
import { newMatch } from "../../sync/matches.js";
import { RunStore } from "../../sync/run-store.js";
import { matchAgainst } from "./starting.js";

/** @import {Replica} from "../../sync/replica.js" */
/** @import {Shell} from "../../sync/types.js" */

/**
 * @param {string} why
 * @param {boolean} mayPass Whether another try could go better.
 * @returns {Promise<never>} It stays pending, as there is nothing to open.
 */
async function refuse(why, mayPass = false) {
  const { explain } = await loadModule(() => import("../../play/offline.js"));
  const retry = Object.assign(create("button", "", gettext("Try again")), {
    onclick: () => location.reload(),
  });
  const others = create("a", "button", gettext("Play an opponent"), { href: `${SITE_PATH}opponents/` });
  explain(gettext("The game cannot be opened"), why, [mayPass ? retry : others]);
  return new Promise(() => {});
}

/**
 * @param {RunStore} store
 * @param {Shell} shell
 * @returns {Promise<Replica>}
 */
async function againstComputer(store, { editions }) {
  const query = new URLSearchParams(location.search);
  const [id, wanted] = [query.get("opponent") || OPPONENTS[0].id, query.get("edition")];
  const edition = editions.find(({ rules }) => !wanted || rules.id === wanted);
  if (!edition) return refuse(gettext("This address names a game that this site does not have."));
  if (!OPPONENTS.some((each) => each.id === id))
    return refuse(gettext("This address names an opponent that this site does not have."));
  // Coming back to the link before the first move brings that match, and makes no second one.
  const waiting = store
    .list({ revision: edition.revision, kind: "match" })
    .filter(({ summary }) => summary.match?.rival?.id === id && !summary.practice)
    .map(({ summary }) => store.load(summary.run))
    .find((held) => held?.next.seq === 1);
  return (
    waiting ??
    matchAgainst(edition, id).catch(() => refuse(gettext("Your opponent could not be loaded."), true))
  );
}

/**
 * @param {RunStore} store
 * @param {string} run
 * @param {Shell} shell
 */
async function againstOwnGame(store, run, { isUnknown }) {
  const source = store.load(run);
  const log = continuationOf(0, "", [...store.archive.read(run), ...store.outbox.list(run)]);
  if (!source || hasGoal(source.run) || log.length === 0 || log.length < source.next.seq - 1) {
    const notYours = gettext(
      "This is not one of your games. If it is on another device of yours, link the two in Settings.",
    );
    const notHere = gettext("This game is not on this device, and the server is not answering.");
    return refuse(isUnknown ? notYours : notHere, !isUnknown);
  }
  const { revision, seed, match } = source.summary;
  const hands = match?.hands ?? MATCH_HANDS;
  const edition = { revision, rules: source.edition.rules };
  return newMatch(edition, { seed, hands, rival: { kind: "self", moves: recordedMoves(log, hands) } });
}

/**
 * @param {Shell} shell
 * @returns {Promise<import("../../play/types.js").Opening>}
 */
export async function matchToOpen(shell) {
  // The screen arrives while the opponent thinks.
  loadModule(() => import("./game-page.js"));
  loadFile("features/matches/match.css");
  const store = new RunStore(storage);
  const [section, run] = location.pathname.slice(SITE_PATH.length).split("/");
  const replica = await (section === "runs"
    ? againstOwnGame(store, run, shell)
    : againstComputer(store, shell));
  replica.touched = store.correctTimes();
  replaceAddress(`${SITE_PATH}runs/${replica.id}/`);
  return [replica, { offered: shell.editions.find(({ rules }) => rules.id === replica.edition.id) }];
}
