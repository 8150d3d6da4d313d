/** The shapes of the protocol, and of what the browser keeps. See docs/programming/messages.md. */

import type { EditionSpec } from "../engine/rules/edition.js";
import type { Match } from "../engine/rules/match.js";
import type { Placement } from "../engine/rules/position.js";
import type { Mode, Op, Run } from "../engine/rules/run.js";
import type { Setup } from "../engine/rules/setup.js";

/** A command as the log knows it. */
export interface Command {
  seq: number;
  prev: string;
  id: string;
  op: Op;
  slot?: number;
  row?: number;
  col?: number;
  ms: number;
  /** When the player made it by hand, on this browser's clock. Absent when it is only being passed on. */
  at?: number;
  /** In place of `at`, once it has been rescued into a fork. */
  made?: number;
  /** The player had gone further on this deal in another run, so this one is practice from here. */
  seen?: boolean;
}

/** What an endless puzzle began with. Any other run has level 0. */
export interface EndlessStart {
  level: number;
  first_tries: number;
}

/** What a run's kind lets the browser do. An ordinary run allows everything. */
export interface Allows {
  restart: boolean;
  /** Going back to it, at an address that does not name it, without the server's word. */
  local_resume: boolean;
  /** Undo and hints that cost it no ranking. */
  free_help: boolean;
}

/** All that the server needs to create a run, and what it allows in it. */
export interface Summary extends EndlessStart {
  run: string;
  edition: string;
  revision: string;
  mode: Mode;
  seed: number;
  setup: Setup | null;
  practice: boolean;
  match?: Match;
  /** "" unless it is a match, or the server made the run. */
  kind: string;
  allows: Allows;
  fork?: { run: string; seq: number; rescued?: boolean };
  /** As in `Run`. */
  rewound: boolean;
}

/** Where a log ends: after `seq` commands, the newest being `last`, which lead to `run`. */
export interface LogEnd {
  seq: number;
  last: string;
  run: Run;
}

export interface ServerRecord {
  best: number;
  best_fresh: number;
  mode_bests: Record<string, number>;
  stars: string[];
  finished: number;
  clean: number[];
}

export interface Session extends Omit<Summary, "practice" | "fork" | "rewound"> {
  type: "session";
  seq: number;
  last: string;
  ms: number;
  record: ServerRecord;
  rules: EditionSpec;
  live: Run;
  born_practice: boolean;
  seed_finished: boolean;
  /** Whether its next placement would make it practice. */
  rehearsed: boolean;
  player: string;
  commands?: Omit<Command, "prev">[];
  more?: boolean;
  /** In a page's own session: how long ago the run was last chosen or moved in. Absent if it is not stored yet. */
  age?: number;
}

export interface Accepted {
  type: "accepted";
  run: string;
  seq: number;
  id: string;
  state?: { practice: boolean; [field: string]: unknown };
  record?: ServerRecord;
}

export interface Refusal {
  type: "refused";
  code: string;
  message: string;
}

export interface Heartbeat {
  type: "heartbeat";
  seq: number;
  last: string;
  ms: number;
  record?: ServerRecord;
}

export type Push = Accepted & Command;
export type Reply = Session | Accepted | Refusal | Heartbeat;
export type Request = (message: object) => Promise<Reply>;

/** Which runs an address may show. One on a setup is within it only if `run` or `setup` names it. */
export type Scope = Partial<Pick<Summary, "run" | "edition" | "revision" | "mode" | "seed" | "kind" | "setup">>;

/** A racer's place, in words for the ending. */
export interface RacePlace {
  headline: string;
  detail: string;
  /** How many are still playing. */
  others: string;
  isWin: boolean;
}

/** What the game page adds for a run that is more than solo play. */
export interface Extras {
  run: string;
  /** Where a reload finds it. */
  address?: string;
  /** Set by a feature's `age` while others are playing it at this moment. */
  live?: { isCrowded?: boolean };
  /** A daily attempt's board. */
  result?: string;
  /** Where a daily attempt's ending gets its result, the scores for its medals, and a member's group. */
  daily?: { summary: string; marks: number[]; group?: string };
  /** A challenge's score to beat, and whose it is. It is null for one between members. */
  target?: number | null;
  challenger?: string;
  /** How that score was made, and where each side's first try ended. */
  terms?: {
    isPractice?: boolean;
    isAssisted?: boolean;
    first?: { score: number; isAssisted: boolean };
    ownFirst?: { score: number; isAssisted: boolean };
    hasOtherRules?: boolean;
  };
  duel?: DuelState;
  /** Whether a link's sender sees the result and under what name, and where to post to change that. */
  report?: { address: string; isShown: boolean; name: string; suggestion: string };
  /** The player has opened a challenge that they made. */
  isOwnChallenge?: boolean;
  /** Where to post so that the server remembers the challenge. */
  take?: string;
  /** The daily that follows this one, and in how many milliseconds. */
  nextDaily?: { address: string; in: number; news: string };
  /** The page of a race that is over. */
  raceResult?: string;
  race?: { left: number; round?: number; isCrowded?: boolean; stillFor?: number; timeForTry?: number; wasPaused?: boolean };
  isWatched?: boolean;
}

export interface PuzzleChapter {
  id: string;
  title: string;
  hue: string;
  /** Its puzzles', in order. */
  codes: string[];
  /** The marks of those that the server has seen solved, by code. */
  solved?: Record<string, 0 | 1 | 2>;
  /** The first unsolved puzzle in another chapter. */
  next?: string | null;
}

/** A part of the adventure. */
export interface World {
  id: string;
  title: string;
  hue: string;
  picture: string[];
  stages: string[];
}

/** Where a run's setup comes from, and where the player goes from it. */
export interface PuzzleAbout {
  source: "journey" | "endless" | "own" | "shared" | "set" | "round" | "stage";
  id?: string;
  title?: string;
  /** What it teaches. */
  sentence?: string;
  /** Whether that sentence says how its goal is met. */
  explainsGoal?: boolean;
  /** Whether it is the journey's first. */
  isFirst?: boolean;
  chapter?: PuzzleChapter;
  map?: string;
  next?: string | null;
  /** The review that opened it. */
  back?: string;
  /** A stage's place in the adventure, from 1. */
  number?: number;
  world?: World;
  /** The ids of all the stages. */
  order?: string[];
  /** Those that the server has seen won on each stage. */
  stars?: Record<string, number>;
}

/** What only this browser knows of a run. */
export interface Notes {
  puzzle?: PuzzleAbout;
  isPaused?: boolean;
  /** The highest value to which this run has raised its mode's best. */
  best?: number;
  /** Whether it was cheered for passing another run's best. */
  hasPassedBest?: boolean;
  /** The best that this run last drew level with or passed, and the command that did it. */
  met?: { best: number; seq: number };
  /** The stars that this run was the first to earn. */
  stars?: string[];
  /** Its setup was solved here: 2 on the first try, else 1. */
  solved?: number;
  extras?: Partial<Extras>;
  /** When the page that carried the extras was requested, on this browser's clock. */
  extrasAt?: number;
  /** The address of the challenge that led to it. */
  challenge?: string;
}

/** A challenge between two members. The rival's result comes only once both have one. */
export interface DuelState {
  rival: string;
  feed: string;
  group: string;
  /** Where to post for another, if the two can play one. */
  rematch: string;
  isOff: boolean;
  own: { score: number; isPractice: boolean; isAssisted: boolean } | null;
  theirs: (DuelState["own"] & { moves: Placement[] }) | null;
}

/** What a game page carries in place of a session, when it is the offline copy or the server lacks its run. */
export interface Shell {
  editions: Required<Boot>["offered"][];
  isUnknown?: boolean;
}

/** What a game page carries in its first response. */
export interface Boot {
  session: Session;
  scope: Scope;
  puzzle?: PuzzleAbout;
  extras?: Extras;
  /** The revision for a new game, if the session's own has been replaced. */
  offered?: { revision: string; rules: EditionSpec };
}

export type SaveState = "saved" | "saving" | "local" | "unavailable";

/** What the player must be told. */
export type Notice =
  | { kind: "forked"; run: string; placements: number }
  | { kind: "refused"; code: string; message: string }
  | { kind: "onward"; text: string; address: string; label: string }
  | { kind: "lost" }
  | { kind: "other-rules" }
  | { kind: "no-cookie" }
  | { kind: "revoked" }
  | { kind: "erased" };
