/** The revisions that have a file in tables/. Tables suit one exact set of pieces, so any other goes without. */
export const TRAINED = {
  classic: "68525e41489d9852",
  streak: "f7b3bfa5bc118c30",
  grand: "0a06db6966bdec4d",
  burst: "fed1777fad372eb5",
  boxes: "2611d711a595bc64",
};
