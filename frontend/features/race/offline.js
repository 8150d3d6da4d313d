/** With no server, a race's address opens the run that was played in it, even once it is over. */

/** @type {import("../../play/types.js").ScopeOf} */
export const scopeOf = ({ summary: { run }, extras }) =>
  [extras?.address, extras?.raceResult].includes(location.pathname) && { run };
