/** Asks the server for a run. */

/** @import {Summary, Refusal, Request, Session} from "../types.js" */

/** For what is only being passed on: long ago, but with no claim about when. */
export const UNKNOWN_AGE = 2 ** 31 - 1;

export class RefusedError extends Error {
  /** @param {Refusal} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * It passes like any outage, but only the site's owner can end it, so the player is told.
 * @param {{message: string}} refusal
 */
export const isDiskFull = ({ message }) => message.startsWith("No room on the disk");

/**
 * @param {Request} request
 * @param {Partial<Summary> & {age?: number, since?: number}} fields
 * @returns {Promise<Session>}
 */
export async function openRun(request, fields) {
  const reply = await request({ type: "open", ...fields });
  if (reply.type !== "refused") return /** @type {Session} */ (reply);
  // The server lacks the run that this was forked from, so it takes the whole log as a practice run.
  const lacksSource = fields.fork && (reply.code === "unknown_run" || reply.code === "out_of_sync");
  if (lacksSource) return openRun(request, { ...fields, fork: undefined });
  throw new RefusedError(reply);
}
