/** The handle of this page's player. It holds for the page's whole life, whoever is playing by then. */
export const PLAYER = document.documentElement.dataset.playing ?? "first";
export const AS_PLAYER = { "Blockfit-Player": PLAYER };
