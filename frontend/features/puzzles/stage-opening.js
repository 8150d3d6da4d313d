/** Opens a stage's address on the offline copy of the game page. */

import "../../engine/rules/things.js";
import { runBeforeReload } from "../../lib/back.js";
import { gettext } from "../../lib/text/gettext.js";
import { reloadedRun, runOnSetup } from "../../sync/resume.js";

/** @import {Setup} from "../../engine/rules/setup.js" */
/** @import {PuzzleAbout, Shell, World} from "../../sync/types.js" */
/**
 * @typedef {Shell & {puzzle: PuzzleAbout, worlds: World[],
 *   stages: Record<string, {edition: string, setup: Setup, about: Partial<PuzzleAbout>}>}} StageShell
 */

/**
 * @param {import("../../sync/run-store.js").RunStore} store
 * @param {StageShell} shell
 * @returns {import("./opening.js").Opened}
 */
export function openStage(store, { editions, puzzle, stages, worlds }) {
  const id = location.pathname.split("/").at(-2) ?? "";
  const stage = stages[id];
  const edition = editions.find(({ rules }) => rules.id === stage?.edition);
  if (!edition)
    return { title: gettext("No such stage"), text: gettext("There is no stage at this address.") };
  const scope = { edition: stage.edition, setup: stage.setup };
  const [held] = store.list(scope);
  const latest = held && store.load(held.summary.run);
  const resumed = reloadedRun(store, scope, runBeforeReload) ?? (latest?.run.over ? null : latest);
  const about = { ...puzzle, ...stage.about, world: worlds.find((world) => world.stages.includes(id)) };
  return [resumed ?? runOnSetup(store, edition, stage.setup), { puzzle: about }];
}
