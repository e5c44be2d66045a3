import type { ComponentChild } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { flip } from "../state/play";
import type { Study } from "../state/study";
import { endOf, type MoveNode } from "../state/tree";

export const JUDGEMENT_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** Where each key leads from the cursor. Up and down go through the alternatives to a move. */
function destinations(study: Study): Record<string, MoveNode | null | undefined> {
  const node = study.cursor.value;
  const siblings = node.parent?.children ?? [];
  const sibling = (step: number) => siblings[siblings.indexOf(node) + step];
  return {
    Home: study.root,
    ArrowLeft: node.parent,
    ArrowRight: node.children[0],
    End: endOf(node),
    ArrowUp: sibling(-1),
    ArrowDown: sibling(1),
  };
}

export function MoveList({ study, hasVariations }: { study: Study; hasVariations: boolean }) {
  const [root, cursor, list] = [study.tree(), study.cursor.value, useRef<HTMLDivElement>(null)];
  const go = (key: string) => {
    const node = destinations(study)[key];
    if (node) study.goTo(node);
    return Boolean(node);
  };
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const isTaken = event.target instanceof Element && event.target.closest("input, textarea, select, .surface");
      if (isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === "f") flip();
      else if (go(event.key)) event.preventDefault();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [study]);
  // Only the list scrolls: on a phone the page would carry the board away.
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [cursor]);

  const move = (node: MoveNode, plies: number, isNumbered: boolean) => {
    const [{ side, number }, judgement] = [study.numbered(plies), node.review?.judgement];
    return (
      <>
        <button
          class={`move ${judgement ?? ""}`}
          tabIndex={-1}
          aria-current={node === cursor}
          onClick={() => study.goTo(node)}
        >
          {(side === "white" || isNumbered) && <span class="number">{number}</span>}
          {node.roll !== null && <span class="face">{node.roll}</span>}
          <span class="san">{node.san}</span>
          {judgement && JUDGEMENT_MARKS[judgement]}
        </button>
        {hasVariations && node.comment && <span class="comment">{node.comment}</span>}
      </>
    );
  };
  const line = (first: MoveNode[], firstPlies: number) => {
    const parts: ComponentChild[] = [];
    let [[node, ...others], plies, isNumbered] = [first, firstPlies, true];
    for (; node; [node, ...others] = node.children, plies++) {
      parts.push(move(node, plies, isNumbered));
      isNumbered = hasVariations && others.length > 0;
      if (isNumbered) parts.push(others.map((other) => <div class="variation">{line([other], plies)}</div>));
    }
    return parts;
  };
  const button = (key: string, label: string, path: string) => (
    <button
      aria-label={label}
      title={label}
      disabled={[null, undefined, cursor].includes(destinations(study)[key])}
      onClick={() => go(key)}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
  return (
    <>
      <div class="move-list" ref={list} role="group" aria-label="Moves">
        {root.children.length ? line(root.children, 0) : <span class="quiet">No moves yet.</span>}
      </div>
      <div class="row steps">
        {button("Home", "Start", "M5 4v12M15 4l-6 6l6 6")}
        {button("ArrowLeft", "Previous move", "M13 4l-6 6l6 6")}
        {button("ArrowRight", "Next move", "M7 4l6 6l-6 6")}
        {button("End", "End", "M15 4v12M5 4l6 6l-6 6")}
        <button aria-label="Flip the board" title="Flip the board (F)" onClick={flip}>
          <svg viewBox="0 0 20 20" aria-hidden="true">
            <path d="M6 16V4M3 7l3-3l3 3M14 4v12M11 13l3 3l3-3" />
          </svg>
        </button>
      </div>
    </>
  );
}
