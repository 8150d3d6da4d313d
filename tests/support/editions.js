import { SEEDED } from "../../scripts/coach/editions.js";

export const EDITIONS = Object.fromEntries(SEEDED.map(({ edition }) => [edition.id, edition]));
