/** A game's moves, with their variations. */

import type { FlatNode, Judgement } from "../backend/messages";

export interface MoveReview {
  judgement: Judgement | null;
  /** White's expected result after the move. */
  expected: number;
  best: string[];
}

/** The root has no move. A node's first child is its main line. */
export interface MoveNode extends Omit<FlatNode, "parent"> {
  parent: MoveNode | null;
  children: MoveNode[];
  review?: MoveReview;
}

export type StoredNode = FlatNode & { review?: MoveReview };

/** The root, and then a node for each that is listed. */
export function grow(nodes: StoredNode[]): [MoveNode, ...MoveNode[]] {
  const all: [MoveNode, ...MoveNode[]] = [{ parent: null, children: [], move: "", san: "", roll: null, comment: "" }];
  for (const flat of nodes) {
    const parent = all[(flat.parent ?? -1) + 1] ?? all[0];
    const node = { ...flat, parent, children: [] };
    parent.children.push(node);
    all.push(node);
  }
  return all;
}

/** The list that `grow` takes, and each node's place in what it gives. */
export function flatten(root: MoveNode): { nodes: StoredNode[]; places: Map<MoveNode, number> } {
  const places = new Map([[root, 0]]);
  const nodes: StoredNode[] = [];
  for (const [parent, place] of places) {
    for (const child of parent.children) {
      const { move, san, roll, comment, review } = child;
      places.set(child, nodes.push({ parent: place ? place - 1 : null, move, san, roll, comment, review }));
    }
  }
  return { nodes, places };
}

/** The moves from the start up to this one. */
export function wayTo(node: MoveNode): MoveNode[] {
  const way = [];
  for (let at = node; at.parent; at = at.parent) way.push(at);
  return way.reverse();
}

/** The main line after this move. */
export function lineAfter(node: MoveNode): MoveNode[] {
  const line = [];
  for (let at = node.children[0]; at; at = at.children[0]) line.push(at);
  return line;
}

export const endOf = (node: MoveNode) => lineAfter(node).at(-1) ?? node;

export function makeMainLine(node: MoveNode) {
  for (const at of wayTo(node)) {
    const siblings = at.parent?.children ?? [];
    siblings.unshift(...siblings.splice(siblings.indexOf(at), 1));
  }
}
