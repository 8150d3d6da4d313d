export * from "./puzzles/own-puzzles.js";
