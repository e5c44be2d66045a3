import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Side } from "../backend/messages";
import { remaining, running } from "../state/clocks";

export function Clock({ side }: { side: Side }) {
  const [ticks, isRunning] = [useSignal(0), running.value?.side === side];
  useEffect(() => {
    const timer = isRunning ? setInterval(() => ticks.value++, 100) : undefined;
    return () => clearInterval(timer);
  }, [isRunning, ticks]);
  void ticks.value;
  const tenths = Math.ceil(remaining(side) / 100);
  const text = `${Math.floor(tenths / 600)}:${String(Math.floor(tenths / 10) % 60).padStart(2, "0")}`;
  return (
    <span
      class={`clock ${isRunning ? "running" : ""} ${tenths < 100 ? "low" : ""}`}
      role="timer"
      aria-label={`Clock of ${side}`}
    >
      {tenths < 100 ? `${text}.${tenths % 10}` : text}
    </span>
  );
}
