export { isDiskFull } from "./sending/opening.js";
