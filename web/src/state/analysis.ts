/** The engine's view of the position that is shown, and its review of the main line. */

import { signal } from "@preact/signals";
import { ask } from "../backend/ask";
import type { Analysis, Position, Side, Variation } from "../backend/messages";
import { isShown, study } from "./app";
import { edited } from "./editor";
import { abortableEffect } from "./notices";
import type { Study } from "./study";
import { lineAfter } from "./tree";

export const isEngineOn = signal(true);
export const lineCount = signal(3);
export const analysis = signal<(Analysis & { position: Position }) | null>(null);
/** The study that is being reviewed. */
export const reviewing = signal<Study | null>(null);

export const forWhite = (expected: number, turn: Side) => (turn === "white" ? expected : 1 - expected);

/** From White's side. With dice it is the expected result. */
export function scoreText({ score, expected }: Variation, turn: Side, hasDice: boolean): string {
  const sign = turn === "white" ? 1 : -1;
  if ("mate" in score) return `#${sign * score.mate}`;
  if (hasDice) return `${Math.round(100 * forWhite(expected, turn))}%`;
  return `${sign * score.cp > 0 ? "+" : ""}${((sign * score.cp) / 100).toFixed(2)}`;
}

/** Before the roll there is a line for each face. */
export function whitesExpectation({ lines, position }: Analysis & { position: Position }): number {
  const counted = lines.filter((line, at) => at === 0 || line.roll !== lines[0]?.roll);
  const mean = counted.reduce((sum, line) => sum + line.expected, 0) / counted.length;
  return counted.length ? forWhite(mean, position.turn) : 0.5;
}

export function startAnalysing() {
  abortableEffect(async (signal) => {
    const [current, lines] = [study.value, lineCount.value];
    const position = current?.position.value;
    if (!position || position.outcome || !isShown("analyse") || !isEngineOn.value) return;
    if (reviewing.value === current || edited.value) return;
    const show = (found: Analysis) => (analysis.value = { ...found, position });
    show(await ask("search", { at: current.line(), limits: { lines } }, signal, show));
  });

  abortableEffect(async (signal) => {
    const current = reviewing.value;
    if (!current || current !== study.value || !isShown("analyse")) return;
    try {
      await review(current, signal);
    } finally {
      if (!signal.aborted) reviewing.value = null;
    }
  });
}

async function review(current: Study, signal: AbortSignal) {
  for (const [plies, node] of lineAfter(current.root).entries()) {
    if (node.review || !node.parent) continue;
    const found = await ask("review", { at: current.line(node.parent, node.roll), played: node.move }, signal);
    if (!found) continue;
    const expected = forWhite(found.played.expected, current.numbered(plies).side);
    node.review = { judgement: found.judgement, expected, best: found.best.san };
    current.changed();
  }
}
