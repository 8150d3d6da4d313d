/** With no server, a challenge's address opens the latest try at its deal. */

/** @type {import("../../play/types.js").ScopeOf} */
export const scopeOf = ({ summary: { revision, mode, seed, kind }, notes }) =>
  notes.challenge === location.pathname && { revision, mode, seed, kind };
