/** The way to the study board from another feature's position. */

import { queryOf } from "../../engine/study/address.js";
import { atPosition, emptyStudy, inMode } from "../../engine/study/study.js";
import { SITE_PATH } from "../../lib/site.js";

/** @import {VisiblePosition} from "../../engine/coach/planner.js" */
/** @import {Replica} from "../../sync/replica.js" */

/** @type {(replica: Pick<Replica, "edition" | "summary">, position: VisiblePosition) => string} */
export const studyAddress = ({ edition, summary }, position) =>
  `${SITE_PATH}study/${queryOf(atPosition(inMode(emptyStudy(edition, summary.revision), summary.mode), position), true)}`;
