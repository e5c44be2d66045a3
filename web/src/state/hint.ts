import { signal } from "@preact/signals";
import { ask } from "../backend/ask";
import type { Position } from "../backend/messages";
import type { Study } from "./study";

const HINT_TIME = 700;

/** It holds only for its position. */
export const hint = signal<{ position: Position; arrow: string[]; text: string } | null>(null);

export async function giveHint(current: Study) {
  const position = current.position.peek();
  if (!position) return;
  hint.value = { position, arrow: [], text: "Thinking of a hint…" };
  const [best] = (await ask("search", { at: current.line(), limits: { time: HINT_TIME } })).lines;
  hint.value = best ? { position, arrow: best.arrow, text: `Try ${best.san[0] ?? best.move}.` } : null;
}
