/**
 * How long to wait after this many failures in a row. The jitter spreads out a crowd after a restart.
 * @param {number} failures
 */
export const backoff = (failures) => Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);
