/** What a feature gives the game page. */

import type { Board } from "../board/board.js";
import type { Placement, Position } from "../engine/rules/position.js";
import type { Replica } from "../sync/replica.js";
import type { Boot, Extras } from "../sync/types.js";
import type { Game } from "./game.js";

export interface Page {
  game: Game;
  board: Board;
  slots: HTMLElement[];
  /** Shows a newcomer this move. */
  showFirstDrag(placement: Placement): void;
}

export type Costly = "new" | "restart" | "undo" | "hint";
export type Question = [title: string, cost: string, answer: string];
export type Opening = [Replica, Partial<Boot>];

/** An element that is given again stays in place, with its focus. */
export interface EndingParts {
  /** In place of the score against the best, which moves down. */
  headline?: string;
  /** A sentence under the headline. */
  detail?: string;
  /** Goes above the run's highlights, in the part that scrolls. */
  content?: HTMLElement;
  /** A button or link, which becomes the one primary action in place of New game. */
  primary?: HTMLElement;
  /** A quiet button or link, in place of Share. */
  secondary?: HTMLElement;
  /** Celebrated like a new best. */
  isWin?: boolean;
}

/** How one kind of run is played. Each spreads SOLO, of kind.js, and replaces what differs. */
export interface Kind {
  /** Whether the run on show is of this kind. */
  claims(game: Game): boolean;
  /** Adds to the page, when a run is first shown. */
  mount?(page: Page, extras?: Extras): unknown;
  restart(game: Game): unknown;
  newGame(game: Game): unknown;
  hint(page: Page): unknown;
  /** What to ask before an action, if anything. */
  question(game: Game, action: Costly, isByKey: boolean): Question | false;
  /** Null for a kind that draws a result of its own in place of the ending. */
  ending: ((game: Game) => EndingParts) | null;
  /** Whether a run that is over has ended well. */
  isWon(game: Game): boolean;
  title(game: Game): string;
  /** Fills the message line, in place of the cheers and a newcomer's lesson. */
  guidance?(): string;
  /** Whether it has the scoreboard's figures, combos and bests. */
  keepsScore: boolean;
  /** Whether it sees to the page's address itself. */
  hasOwnAddress?: boolean;
  /** Read out as a run opens, and for a slot with no piece. */
  words: { opened: string; emptySlot: string };
}

/** A way to try a lost hand again. */
export interface WayOut {
  /** Called when an ending may be near. */
  prepare(): void;
  /** Gives the button for the hand that was dealt in this position. */
  offer(position: Position): HTMLElement;
}

/** What a feature's index.js exports, and features/index.js registers. */
export interface Feature {
  kind?: Kind;
  /** Finds the run for a page that has no session, if the page is the feature's own. */
  open?(boot: any): Promise<Opening> | undefined;
  /** Called once on every game page, before the run is shown. */
  start?(page: Page, boot: Partial<Boot>): unknown;
  /** Loads with the ending. */
  loadWayOut?(page: Page): Promise<WayOut>;
}
