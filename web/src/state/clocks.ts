import { signal } from "@preact/signals";
import type { Side } from "../backend/messages";

/** Milliseconds, as of the running clock's start. */
const banked = signal<Record<Side, number>>({ white: 0, black: 0 });
export const running = signal<{ side: Side; since: number } | null>(null);

export function remaining(side: Side): number {
  const clock = running.value;
  return Math.max(0, banked.value[side] - (clock?.side === side ? performance.now() - clock.since : 0));
}

export function setClocks(times: Record<Side, number>) {
  running.value = null;
  banked.value = times;
}

export function addTime(side: Side, time: number) {
  banked.value = { ...banked.peek(), [side]: banked.peek()[side] + time };
}

/** Returns what stops it. */
export function runClock(side: Side, onFlag: () => void): () => void {
  const clock = { side, since: performance.now() };
  const timer = setTimeout(onFlag, banked.peek()[side]);
  running.value = clock;
  return () => {
    clearTimeout(timer);
    if (running.peek() !== clock) return;
    running.value = null;
    addTime(side, clock.since - performance.now());
  };
}
