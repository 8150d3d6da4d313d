/** The page of a daily game's result and rankings. */

import { startBackgroundWork } from "../features/background.js";
import { countDownToNext, shareResult } from "../features/daily/daily-result.js";
import { enhance } from "../features/panels/documents.js";
import { findAll } from "../lib/dom.js";

enhance(document.body);
startBackgroundWork();
countDownToNext(document.body, Date.now() - performance.now());
for (const button of findAll("[data-share-result]"))
  button.onclick = () => shareResult(button.dataset.shareResult ?? "", button);
