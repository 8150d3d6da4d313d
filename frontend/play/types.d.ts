/** What a feature gives the game page. */

import type { Board } from "../board/board.js";
import type { Placement, Position } from "../engine/rules/position.js";
import type { Replica } from "../sync/replica.js";
import type { Boot, Extras, Notes, Scope, Summary } from "../sync/types.js";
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

/** What the ending has one place for. Only the most important is shown. */
export interface Offer {
  /** From 1, for what can wait for another ending, to 100, for what the primary action needs. */
  importance: number;
  /** One row of at most five words. */
  element: HTMLElement;
}

/** A phone shows at most 40 words at an ending. An element that is given again stays in place, with its focus. */
export interface EndingParts {
  /** In place of the score against the best. If it is "", "Game over" is the headline. */
  headline?: string;
  /** A small picture before the headline, in place of a win's crown. */
  emblem?: Element;
  /** What the headline means, in a few words. */
  detail?: string;
  /** Celebrated like a new best. */
  isWin?: boolean;
  /** In place of what the coach says of the last hand. */
  figure?: HTMLElement;
  /** A button or link, which becomes the one primary action in place of New game. */
  primary?: HTMLElement;
  offer?: Offer;
  /** Behind More: the whole story. */
  more?: HTMLElement;
  /** Behind More: a button or link, in place of Share. */
  secondary?: HTMLElement;
}

/** How one kind of run is played. Each spreads SOLO, of kind.js, and replaces what differs. */
export interface Kind {
  /** Whether the run on show is of this kind. */
  claims(game: Game): boolean;
  /** Adds to the page, when a run is first shown. */
  mount?(page: Page, extras?: Extras): unknown;
  restart(game: Game): unknown;
  newGame(game: Game): unknown;
  /** Null for a kind that gives none. */
  hint: ((page: Page) => unknown) | null;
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

/** Says which runs the page's address stands for, if this held run is one of them. */
export type ScopeOf = (held: { summary: Summary; notes: Notes; extras?: Extras }) => Scope | false;

/** What a feature's index.js exports, and features/index.js registers. */
export interface Feature {
  kind?: Kind;
  /** Finds the run for a page that has no session, if the page is the feature's own. */
  open?(boot: any): Promise<Opening> | undefined;
  /** Brings its part of a run's extras, which were kept at that time, up to the present. */
  age?(extras: Extras, keptAt: number): Extras | undefined;
  /** Finds a held run for an address of its own with no server, by the address's first part. */
  offline?: Record<string, () => Promise<{ scopeOf: ScopeOf }>>;
  /** Called once on every game page, before the run is shown. */
  start?(page: Page, boot: Partial<Boot>): unknown;
  /** Loads with the ending. */
  loadWayOut?(page: Page): Promise<WayOut>;
  /** Loads with the ending, and is asked each time that one is drawn, whatever the kind of run. */
  loadOffer?(): Promise<{ offer(game: Game, redraw: () => void): Offer | undefined }>;
}
