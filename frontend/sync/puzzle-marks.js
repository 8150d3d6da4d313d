export * from "./puzzles/puzzle-marks.js";
