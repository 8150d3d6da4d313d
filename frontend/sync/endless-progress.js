export * from "./puzzles/endless-progress.js";
