/** The revisions that have a file in tables/. Tables suit one exact set of pieces, so any other goes without. */
export const TRAINED = {
  classic: "68525e41489d9852",
  streak: "f7b3bfa5bc118c30",
  grand: "0a06db6966bdec4d",
  burst: "fed1777fad372eb5",
  boxes: "2611d711a595bc64",
};

/** @param {string} revision */
export async function weightsFor(revision) {
  if (!Object.values(TRAINED).includes(revision)) return null;
  const response = await fetch(new URL(`tables/${revision}.bin`, import.meta.url));
  if (!response.ok) throw new Error(`the tables answered ${response.status}`);
  return new Int8Array(await response.arrayBuffer());
}
