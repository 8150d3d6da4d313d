export * from "../../lib/open-puzzle.js";
