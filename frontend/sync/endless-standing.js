export * from "./puzzles/endless-standing.js";
