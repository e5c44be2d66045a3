import { batch, computed, signal } from "@preact/signals";
import { ask } from "../backend/ask";
import type { Ending, Game, GameSource, Line, Position, Side } from "../backend/messages";
import type { StoredRecord } from "./formats";
import { abortableEffect } from "./notices";
import { flatten, grow, wayTo, type MoveNode } from "./tree";

export const otherSide = (side: Side): Side => (side === "white" ? "black" : "white");
export const sideName = (side: Side) => (side === "white" ? "White" : "Black");
export const random = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

export function newRecord(game: GameSource, fen: string | null): StoredRecord {
  return { game, fen, nodes: [], tags: [], ending: null, cursor: 0 };
}

/** One game's tree of moves, and the position in it that is shown. */
export class Study {
  readonly source: GameSource;
  readonly fen: string | null;
  readonly root: MoveNode;
  readonly tags;
  /** How the main line has ended, if not by the rules. */
  readonly ending;
  readonly cursor;
  /** The die for the move after the cursor. */
  readonly roll = signal<number | null>(null);
  /** Counts the changes to the tree. */
  readonly revision = signal(0);
  /** The last position to arrive. It may be behind the cursor. */
  readonly shown;
  /** The cursor's position, once it has arrived. */
  readonly position = computed(() => {
    const { node, roll, position } = this.shown.value;
    return node === this.cursor.value && roll === this.roll.value ? position : null;
  });
  readonly close: () => void;
  private readonly firstPly: number;

  /** The engine checks everything, since the record may be from anywhere. */
  static async open(record: StoredRecord): Promise<Study> {
    const game = await ask("game", { game: record.game });
    const checked = await ask("checkTree", { record });
    const nodes = checked.map((node, at) => ({ ...node, review: record.nodes[at]?.review }));
    const start = await ask("position", { at: { game: record.game, fen: record.fen, moves: [], roll: null } });
    return new Study(game, record, grow(nodes), start);
  }

  private constructor(
    readonly game: Game,
    record: StoredRecord,
    /** The nodes that it was opened with. */
    readonly opened: [MoveNode, ...MoveNode[]],
    readonly start: Position,
  ) {
    [this.source, this.fen, this.root] = [record.game, record.fen, opened[0]];
    this.tags = signal(record.tags);
    this.ending = signal<Ending | null>(record.ending);
    this.cursor = signal(opened[record.cursor] ?? this.root);
    this.shown = signal({ node: this.root, roll: null as number | null, position: start });
    this.firstPly = 2 * (start.moveNumber - 1) + Number(start.turn === "black");
    this.close = abortableEffect(async (signal) => {
      const [node, roll, shown] = [this.cursor.value, this.roll.value, this.shown.peek()];
      if (shown.node === node && shown.roll === roll) return;
      this.shown.value = { node, roll, position: await ask("position", { at: this.line(node, roll) }, signal) };
    });
  }

  line(node = this.cursor.value, roll = this.roll.value): Line {
    return { game: this.source, fen: this.fen, moves: wayTo(node).map((at) => at.move), roll };
  }

  /** Who makes the move with this many before it, and what stands before it in a move list. */
  numbered(plies: number): { side: Side; number: string } {
    const ply = this.firstPly + plies;
    return { side: ply % 2 ? "black" : "white", number: `${(ply >> 1) + 1}${ply % 2 ? "…" : "."}` };
  }

  goTo(node: MoveNode, roll: number | null = null) {
    batch(() => {
      this.cursor.value = node;
      this.roll.value = roll;
    });
  }

  /** Makes a move in coordinates or SAN, unless the cursor moves on first. `then` is part of the same change. */
  async play(written: string, then?: (node: MoveNode) => void) {
    const [parent, roll, before] = [this.cursor.peek(), this.roll.peek(), this.position.peek()];
    if (!before) return;
    const line = this.line(parent, null);
    const position = await ask("position", { at: { ...line, moves: [...line.moves, written] } });
    const { lastMove } = position;
    if (this.cursor.peek() !== parent || !lastMove) return;
    if (!before.moves.some((legal) => legal.move === lastMove.move)) {
      throw new Error(before.outcome ? "The game is over." : `The roll does not allow ${lastMove.san}.`);
    }
    const known = parent.children.find((child) => child.move === lastMove.move);
    const node = known ?? { ...lastMove, parent, children: [], roll, comment: "" };
    batch(() => {
      if (!known) parent.children.push(node);
      node.roll = roll ?? node.roll;
      this.shown.value = { node, roll: null, position };
      this.goTo(node);
      then?.(node);
      this.changed();
    });
  }

  /** Deletes a move and all that follows it. The cursor goes before it, with its roll. */
  remove(node: MoveNode) {
    const { parent } = node;
    if (!parent) return;
    batch(() => {
      if (wayTo(node).every((at) => at.parent?.children[0] === at)) this.ending.value = null;
      parent.children.splice(parent.children.indexOf(node), 1);
      this.goTo(parent, node.roll);
      this.changed();
    });
  }

  changed() {
    this.revision.value = this.revision.peek() + 1;
  }

  /** The tree, for whoever must follow its changes. */
  tree(): MoveNode {
    void this.revision.value;
    return this.root;
  }

  record(): StoredRecord {
    const { nodes, places } = flatten(this.tree());
    const cursor = places.get(this.cursor.value) ?? 0;
    return { game: this.source, fen: this.fen, nodes, tags: this.tags.value, ending: this.ending.value, cursor };
  }
}
