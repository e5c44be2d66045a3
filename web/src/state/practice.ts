/** An ending that White is to win against the tables' defence. */

import { computed, effect, signal } from "@preact/signals";
import { ask } from "../backend/ask";
import type { Position, Solution } from "../backend/messages";
import { isShown, study } from "./app";
import type { StoredBoard } from "./formats";
import { abortableEffect } from "./notices";
import { Study, newRecord, random } from "./study";

const REPLY_DELAY = 300;

export interface Exercise {
  study: Study;
  ending: string;
  /** The percentage of its positions that are won, and the moves of the longest win. */
  won: number;
  longest: number;
}

export const exercise = signal<Exercise | null>(null);
export const solution = signal<(Solution & { position: Position }) | null>(null);
/** The symbols of the pieces for the next exercise. */
export const chosen = signal<string[]>([]);
/** The ending that is being solved. */
export const wanted = signal<{ ending: string; isLongest: boolean } | null>(null);

export async function openExercise({ record, ...facts }: NonNullable<StoredBoard["exercise"]>, signal?: AbortSignal) {
  const opened = await Study.open(record);
  if (signal?.aborted) return opened.close();
  exercise.peek()?.study.close();
  exercise.value = { study: opened, ...facts };
}

export function startPractising() {
  const rules = computed(() => JSON.stringify(study.value?.source));
  effect(() => {
    if (rules.value) chosen.value = [];
  });

  effect(() => {
    const sources = [study.value?.source, exercise.peek()?.study.source].map((source) => JSON.stringify(source));
    if (sources[0] !== sources[1]) [exercise.value, wanted.value] = [null, null];
  });

  abortableEffect(async (signal) => {
    const game = study.value?.source;
    if (!wanted.value || !game || !isShown("practise")) return;
    const { ending, isLongest } = wanted.value;
    try {
      const { fen, ...facts } = await ask("practice", { game, ending, seed: isLongest ? null : random() }, signal);
      await openExercise({ record: newRecord(game, fen), ending, ...facts }, signal);
    } finally {
      if (!signal.aborted) wanted.value = null;
    }
  });

  abortableEffect(async (signal) => {
    const current = exercise.value?.study;
    const position = current?.position.value;
    if (!position || position.outcome || wanted.value || !isShown("practise")) return;
    const delay = new Promise((done) => setTimeout(done, REPLY_DELAY));
    const solved = await ask("solve", { at: current.line() }, signal);
    solution.value = { ...solved, position };
    await delay;
    if (position.turn === "black" && solved.best && !signal.aborted) await current.play(solved.best.move);
  });
}
