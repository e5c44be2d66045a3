import load, { Engine, type Board, type Variant } from "./engine.js";

export { Board, Outcome, Variant } from "./engine.js";

/** Scores are from the mover's side. Either `centipawns` or `mate` is given. */
export interface Variation {
  moves: string[];
  san: string[];
  centipawns: number | null;
  /** Moves to a forced win of any kind; negative for a loss. */
  mate: number | null;
  /** In thousandths. */
  wdl: [win: number, draw: number, loss: number];
  roll: number | null;
}

export interface Analysis {
  /** Null when the game is over, or the die is still to be rolled. */
  bestMove: string | null;
  /** Best first, or before the roll one for each face. */
  lines: Variation[];
  depth: number;
  nodes: number;
  /** In milliseconds. */
  time: number;
}

/** A search ends at its first limit, or with none after a second. */
export interface Limits {
  depth?: number;
  nodes?: number;
  /** In milliseconds. */
  time?: number;
  lines?: number;
  /** Called after each depth. Returning `false` ends the search. */
  onProgress?: (soFar: Analysis) => unknown;
}

export interface Solution {
  /** Moves to the win; negative for a loss, and null for a draw. */
  mate: number | null;
  isWithinMoveRule: boolean;
  /** Best first. */
  moves: { move: string; mate: number | null }[];
}

/** Percentages of the legal placements with White to move. */
export interface Ending {
  won: number;
  drawn: number;
  lost: number;
  longestWin: { moves: number; fen: string } | null;
}

export interface AnalyserOptions {
  hashMb?: number;
  /** From 0 to 20, which is full strength. */
  level?: number;
  /** A file from `caravan train`, in place of the game's own network. */
  network?: Uint8Array;
}

async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  // Node's `fetch` reads no files.
  if (url.protocol === "file:") return process.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url.href}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Loads the engine. Await it once, before anything else. */
export async function init(): Promise<void> {
  await load({ module_or_path: await read(new URL("./engine_bg.wasm", import.meta.url)) });
}

/** An engine that remembers its searches. It keeps its thread busy, so in a browser use it in a worker. */
export class Analyser {
  readonly #engine: Engine;
  readonly #hasOwnNetwork: boolean;
  #network: string | undefined;

  constructor({ hashMb = 16, level = 20, network }: AnalyserOptions = {}) {
    this.#engine = new Engine(hashMb, level);
    this.#engine.setNetwork(network);
    this.#hasOwnNetwork = network !== undefined;
  }

  /** Loads the game's network first, if it has one. */
  async analyse(board: Board, { depth, nodes, time, lines = 1, onProgress }: Limits = {}): Promise<Analysis> {
    for (const [name, limit] of Object.entries({ depth, nodes, time })) {
      if (limit !== undefined && !(limit >= 0)) throw new RangeError(`${name} must be 0 or more`);
    }
    // The caller may play on while the network loads.
    const [position, variant] = [board.copy(), board.variant];
    try {
      const name = variant.networkName;
      if (!this.#hasOwnNetwork && name !== this.#network) {
        this.#engine.setNetwork(
          name === undefined ? name : await read(new URL(`./networks/${name}.net`, import.meta.url)),
        );
        this.#network = name;
      }
      if (depth === undefined && nodes === undefined) time ??= 1000;
      const progress = (json: string) => onProgress?.(JSON.parse(json) as Analysis);
      return JSON.parse(this.#engine.search(position, depth, nodes, time, lines, progress)) as Analysis;
    } finally {
      position.free();
      variant.free();
    }
  }

  /** Looks a position up, and solves its ending if need be. */
  solve(board: Board): Solution {
    return JSON.parse(this.#engine.solve(board)) as Solution;
  }

  /** Solves an ending such as `KNNvK`. */
  solveEnding(variant: Variant, ending: string): Ending {
    return JSON.parse(this.#engine.solveEnding(variant, ending)) as Ending;
  }

  /** Forgets the earlier searches. */
  clear(): void {
    this.#engine.clear();
  }

  /** Gives its memory back at once, and not when it is collected. */
  free(): void {
    this.#engine.free();
  }
}
