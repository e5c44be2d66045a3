/** The position editor. */

import { effect, signal } from "@preact/signals";
import type { EditedSetup, Position } from "../backend/messages";
import { study, tab } from "./app";

export const edited = signal<EditedSetup | null>(null);
/** A piece's symbol, `move` or `erase`. */
export const brush = signal("move");
/** The square of the piece that is being moved. */
export const lifted = signal<string | null>(null);

effect(() => {
  if (study.value && tab.value) edited.value = null;
});

export function startEditing({ pieces, holdings, turn }: Position) {
  const held = [...(holdings.white.hand ?? []), ...(holdings.black.hand ?? [])];
  const hands = held.flatMap(([symbol, count]) => Array<string>(count).fill(symbol));
  edited.value = { pieces, hands, turn, unmoved: true };
  lifted.value = null;
}

export function edit(change: Partial<EditedSetup>) {
  if (edited.value) edited.value = { ...edited.value, ...change };
}

export function paint(square: string) {
  const pieces = new Map(Object.entries(edited.value?.pieces ?? {}));
  const from = lifted.value;
  lifted.value = brush.value === "move" && !from && pieces.has(square) ? square : null;
  if (brush.value === "move") {
    const piece = from && pieces.get(from);
    if (!piece) return;
    pieces.delete(from);
    pieces.set(square, piece);
  } else if (brush.value === "erase" || pieces.get(square) === brush.value) {
    pieces.delete(square);
  } else {
    pieces.set(square, brush.value);
  }
  edit({ pieces: Object.fromEntries(pieces) });
}
