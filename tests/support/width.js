/** The sample for `make test`, or the whole for `make test-all`, as in width.py. */
export const byWidth = (sample, whole) => (process.env.TEST_ALL === "1" ? whole : sample);
