/** How sync/ gets code that it rarely needs. A page puts in lib/load.js's loader, which knows the bundles and retries. */

/** @type {{load: <T>(source: () => Promise<T>, onTrouble?: () => void) => Promise<T>}} */
export const moduleLoader = { load: (source) => source() };
