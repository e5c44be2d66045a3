/** Follows a move as it is clicked together, from the ways that the engine has listed. */

import type { LegalMove } from "../backend/messages";

export interface Entry {
  /** The move that the steps so far make, if they make one. */
  complete: string | undefined;
  /** The steps that may follow. */
  next: Set<string>;
}

export const isSquare = (step: string) => /^[a-z]\d/.test(step);
export const isChoice = (step: string) => /^[=?]/.test(step);

export function entryAfter(moves: LegalMove[], steps: string[]): Entry {
  const entry: Entry = { complete: undefined, next: new Set() };
  for (const { move, ways } of moves) {
    for (const way of ways.filter((way) => steps.every((step, at) => way[at] === step))) {
      const next = way[steps.length];
      if (next === undefined) entry.complete = move;
      else entry.next.add(next);
    }
  }
  return entry;
}

/** The steps after one more click, and the move if that finishes one. A second click on a square ends the move there. */
export function takeStep(moves: LegalMove[], steps: string[], step: string): { steps: string[]; move?: string } {
  const { complete, next } = entryAfter(moves, steps);
  if (next.has(step)) {
    const after = entryAfter(moves, [...steps, step]);
    return { steps: [...steps, step], move: after.next.size ? undefined : after.complete };
  }
  if (complete && step === steps.at(-1)) return { steps, move: complete };
  return steps.length && step !== steps[0] ? takeStep(moves, [], step) : { steps: [] };
}

/** The board with the piece where the steps have brought it. */
export function preview(pieces: Record<string, string>, steps: string[]): Record<string, string> {
  const [first = "", ...rest] = steps;
  const [piece, to] = [first.startsWith("@") ? first.slice(1) : pieces[first], rest.findLast(isSquare)];
  if (!piece || !to) return pieces;
  return { ...Object.fromEntries(Object.entries(pieces).filter(([square]) => !steps.includes(square))), [to]: piece };
}
