/** The page's side of the messages in `src/service/`. Pictures are whole SVG files. */

export type Side = "white" | "black";
export type GameSource = { name: string } | { text: string; section: string | null; title: string };
/** A result such as `1-0`, and the reason. */
export type Ending = [result: string, reason: string];

/** A position, by the way to it. */
export interface Line {
  game: GameSource;
  fen: string | null;
  moves: string[];
  roll: number | null;
}

/** Times are in milliseconds. */
export interface Limits {
  level?: number;
  lines?: number;
  depth?: number;
  time?: number;
  clock?: [remaining: number, increment: number];
}

export interface FlatNode {
  parent: number | null;
  move: string;
  san: string;
  roll: number | null;
  comment: string;
}

export interface TreeRecord {
  game: GameSource;
  fen: string | null;
  nodes: FlatNode[];
  tags: [string, string][];
  ending: Ending | null;
}

export interface EditedSetup {
  pieces: Record<string, string>;
  hands: string[];
  turn: Side;
  unmoved: boolean;
}

export interface CatalogEntry {
  name: string;
  title: string;
  family: string;
  aliases: string[];
  size: string;
}

export interface PieceLook {
  symbol: string;
  name: string;
  side: Side | null;
  royal: boolean;
  listed: boolean;
  picture: string;
}

export interface Game {
  name: string;
  title: string;
  /** As White sees them. A missing square is null. */
  rows: (string | null)[][];
  backgrounds: Record<Side, string>;
  pieces: PieceLook[];
  /** What each face moves. */
  dice: string[] | null;
  network: string | null;
  warnings: string[];
}

export type Legend = [picture: string, meaning: string][];

export interface PieceCard {
  symbol: string;
  name: string;
  worth: string;
  notation: string;
  sentences: string[];
  picture: string;
  diagram: string;
  legend: Legend;
}

export interface RuleSheet {
  title: string;
  start: string;
  legend: Legend;
  cards: PieceCard[];
  rules: [topic: string, text: string][];
  design: [topic: string, text: string][];
  warnings: string[];
}

/** `src/service/move_steps.rs` says what the steps of a way are. */
export interface LegalMove {
  move: string;
  ways: string[][];
}

export interface Position {
  fen: string;
  turn: Side;
  moveNumber: number;
  pieces: Record<string, string>;
  promoted: string[];
  holdings: Record<Side, { hand: [symbol: string, count: number][] | null; checks: string | null }>;
  check: string[];
  lastSquares: string[];
  lastMove: { move: string; san: string } | null;
  outcome: Ending | null;
  moves: LegalMove[];
  warnings: string[];
}

/** From the mover's side. */
export interface Variation {
  score: { cp: number } | { mate: number };
  expected: number;
  roll: number | null;
  move: string;
  arrow: string[];
  san: string[];
}

export interface Analysis {
  depth: number;
  nodes: number;
  speed: number;
  lines: Variation[];
}

export type Judgement = "inaccuracy" | "mistake" | "blunder";

export interface Solution {
  mate: number | null;
  withinMoveRule: boolean;
  best: { move: string; arrow: string[] } | null;
}

export interface Problem {
  /** From 1, or 0 for the whole text. */
  line: number;
  column: number | null;
  message: string;
}

export interface RefusalDetails {
  message: string;
  problems?: Problem[];
  sections?: string[];
}

/** Each request's fields, and its result. */
export interface Exchanges {
  catalog: [object, CatalogEntry[]];
  thumbnail: [{ game: GameSource }, string];
  game: [{ game: GameSource }, Game];
  rules: [{ game: GameSource }, RuleSheet];
  start: [{ game: GameSource; seed: number }, string | null];
  edit: [{ game: GameSource; setup: EditedSetup }, string];
  position: [{ at: Line }, Position];
  search: [{ at: Line; limits: Limits }, Analysis];
  review: [{ at: Line; played: string }, { judgement: Judgement | null; played: Variation; best: Variation } | null];
  practice: [{ game: GameSource; ending: string; seed: number | null }, { fen: string; won: number; longest: number }];
  solve: [{ at: Line }, Solution];
  checkTree: [{ record: TreeRecord }, FlatNode[]];
  writePgn: [{ record: TreeRecord }, string];
  readPgn: [{ game: GameSource; text: string }, Omit<TreeRecord, "game"> & { name: string | null; warnings: string[] }];
}

export type Request = { [Type in keyof Exchanges]: { type: Type } & Exchanges[Type][0] }[keyof Exchanges];

export interface Backend {
  /** Calls `receive` with each line of the answer. Aborting stops the engine. */
  send(request: Request, receive: (line: string) => void, signal?: AbortSignal): Promise<void>;
  /** The game that the page was started for. */
  opening(): Promise<GameSource | null>;
}
