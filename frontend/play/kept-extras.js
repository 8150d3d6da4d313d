/** Keeps a run's extras in the browser, for pages that open the run without the server's word on it. */

/** @import {Extras, Notes} from "../sync/types.js" */
/** @import {Feature} from "./types.js" */

export const pageRequestedAt = () => Date.now() - performance.now();

/** @type {(extras?: Partial<Extras>) => Notes} The notes that keep them. */
export const keeping = (extras) => ({ extras, extrasAt: pageRequestedAt() });

/** @type {(features: Feature[], run: string, notes: Notes) => Extras | undefined} Brought up to the present. */
export const keptExtras = (features, run, { extras, extrasAt = 0 }) =>
  extras && features.reduce((kept, { age }) => age?.(kept, extrasAt) ?? kept, { ...extras, run });
