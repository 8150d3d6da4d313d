export * from "./transport/http-queue.js";
