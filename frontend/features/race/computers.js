/** Sends the server the computers' moves, while the race's feed asks for them. */

import { loadModule } from "../../lib/load.js";
import { backoff } from "../../sync/backoff.js";
import { sendAction } from "./room-action.js";

/** @import {Wanted} from "./computer-games.js" */

/** @param {number} ms */
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/**
 * @param {string} address The race's page.
 * @param {Parameters<typeof import("./computer-games.js").triesOf>[0]} edition
 * @returns {(wanted: Wanted | undefined) => void} For each update.
 */
export function playForComputers(address, edition) {
  /** @type {Wanted | undefined} */
  let wanted;
  let isWorking = false;
  /** @type {Map<string, string>} Kept, so that a lost request does not cost the thinking again. */
  const games = new Map();
  const sent = new Set();

  /** @type {(asked: Wanted, opponent: string) => Promise<void>} */
  async function send(asked, opponent) {
    const { triesOf } = await loadModule(() => import("./computer-games.js"));
    const moves = games.get(opponent) ?? JSON.stringify(await triesOf(edition, opponent, asked));
    games.set(opponent, moves);
    await sendAction(address, "computer-game", { opponent, round: `${asked.round}`, moves });
    sent.add(opponent);
  }

  /** @param {number} after */
  async function work(after) {
    isWorking = true;
    await sleep(after);
    for (let failures = 0; wanted; ) {
      const unsent = wanted.opponents.filter((each) => !sent.has(each));
      if (unsent.length === 0) break;
      // One that cannot be worked out does not keep the others waiting.
      await send(wanted, unsent[failures % unsent.length]).catch(() => sleep(backoff(++failures)));
    }
    isWorking = false;
  }

  return (latest) => {
    wanted = latest;
    if (wanted && !isWorking) work(wanted.after);
  };
}
