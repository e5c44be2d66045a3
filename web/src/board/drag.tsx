/** Clicking and dragging, which are the same steps: one where the pointer goes down, and one where it comes up. */

import { signal } from "@preact/signals";

/** Pixels that a click may stray. */
const SLACK = 5;

export const dragged = signal<{ from: string; url: string; x: number; y: number; size: number } | null>(null);

/** The properties of a button for a step. It can be dragged if it has the picture of what it moves. */
export function stepHandlers(step: string, url: string | undefined, onStep: (step: string) => void, isHeld: boolean) {
  const onPointerDown = (down: PointerEvent) => {
    if (down.button !== 0) return;
    // A piece that is already picked up is put down by a click, but can still be dragged.
    if (!(isHeld && url)) onStep(step);
    if (!url) return;
    const size = document.querySelector(".square")?.clientWidth ?? 0;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const end = () => {
      listening.abort();
      dragged.value = null;
    };
    const follow = ({ clientX: x, clientY: y }: PointerEvent) => {
      if (dragged.value || Math.hypot(x - down.clientX, y - down.clientY) > SLACK)
        dragged.value = { from: step, url, x, y, size };
    };
    const drop = (up: PointerEvent) => {
      const target = document.elementFromPoint(up.clientX, up.clientY)?.closest<HTMLElement>(".square")?.dataset.step;
      if (dragged.value ? target && target !== step : isHeld) onStep(dragged.value && target ? target : step);
      end();
    };
    addEventListener("pointermove", follow, options);
    addEventListener("pointerup", drop, options);
    addEventListener("pointercancel", end, options);
  };
  return {
    "data-step": step,
    onPointerDown,
    // The arrow keys stay with the move list, unless the keyboard has brought the focus here.
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onClick: (event: MouseEvent) => event.detail === 0 && onStep(step),
  };
}

export function DraggedPiece() {
  if (!dragged.value) return null;
  const { url, x, y, size } = dragged.value;
  return <img class="dragged" src={url} alt="" style={{ left: `${x}px`, top: `${y}px`, width: `${1.15 * size}px` }} />;
}
