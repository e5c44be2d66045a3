/** The board of a study, with each side's hand, die and clock, on which moves are made. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game, Position, Side } from "../backend/messages";
import { viewer } from "../state/app";
import { attempt } from "../state/notices";
import { otherSide, sideName, type Study } from "../state/study";
import { Board } from "./Board";
import { Clock } from "./Clock";
import { Die } from "./Die";
import { stepHandlers } from "./drag";
import { entryAfter, isChoice, isSquare, preview, takeStep, type Entry } from "./move-entry";
import { PieceImage, lookOf } from "./pictures";

interface TableProps {
  study: Study;
  /** Absent while the user may not move. */
  onMove?: (move: string) => Promise<void>;
  arrows?: string[][];
  names?: Record<Side, string>;
  hasClocks?: boolean;
  /** White's expected result, for the evaluation bar. */
  expected?: number;
}

/** Gives the style sheet the board's size in squares. */
export function TableFrame({
  game,
  children,
  onKeyDown,
}: {
  game: Game;
  children: ComponentChildren;
  onKeyDown?: (event: KeyboardEvent) => void;
}) {
  return (
    <section
      class="table"
      style={{ "--files": game.rows[0]?.length, "--ranks": game.rows.length }}
      onKeyDown={onKeyDown}
    >
      {children}
    </section>
  );
}

export function Table({ study, onMove, arrows = [], names, hasClocks, expected }: TableProps) {
  const { game } = study;
  const { position, roll } = study.shown.value;
  const moves = onMove && study.position.value ? position.moves : [];
  const entered = useSignal<{ position: Position; steps: string[]; isSent: boolean } | null>(null);
  const own = () => (entered.value?.position === position ? entered.value : { steps: [] as string[], isSent: false });
  const { steps, isSent } = own();
  const [firsts, entry] = [[...entryAfter(moves, []).next], entryAfter(isSent ? [] : moves, steps)];

  const onStep = (step: string) => {
    if (own().isSent) return;
    const { steps, move } = takeStep(moves, own().steps, step);
    entered.value = { position, steps, isSent: move !== undefined };
    if (move && onMove) attempt(onMove(move).finally(() => (entered.value = null)));
  };

  const bar = (side: Side) => {
    const { hand, checks } = position.holdings[side];
    const hasTurn = side === position.turn && !position.outcome;
    return (
      <div class={`player ${side} ${hasTurn ? "to-move" : ""}`}>
        <span class="name">
          {names?.[side] ?? sideName(side)}
          {checks && <small> {checks}</small>}
        </span>
        {hand && (
          <span class="hand" role="group" aria-label={`${sideName(side)}'s hand`}>
            {hand.map(([symbol, count]) => {
              const [step, look] = [`@${symbol}`, lookOf(game, symbol)];
              const isMovable = firsts.includes(step);
              return (
                <button
                  key={symbol}
                  class={`${isMovable ? "movable" : ""} ${steps[0] === step ? "held" : ""}`}
                  aria-label={`${look.name}, ${count} in hand`}
                  title={look.name}
                  {...stepHandlers(step, isMovable ? look.url : undefined, onStep, steps[0] === step)}
                >
                  <PieceImage game={game} symbol={symbol} />
                  {count > 1 && <b>{count}</b>}
                </button>
              );
            })}
          </span>
        )}
        {hasTurn && roll !== null && (
          <span class="roll" key={position.fen}>
            <Die face={roll} />
            {game.dice?.[roll - 1]}
          </span>
        )}
        {hasTurn && firsts.includes("pass") && (
          <button class={firsts.length === 1 ? "primary" : ""} data-step="pass" onClick={() => onStep("pass")}>
            Pass
          </button>
        )}
        {hasClocks && <Clock side={side} />}
      </div>
    );
  };

  const marks = {
    last: position.lastSquares,
    check: position.check,
    promoted: position.promoted.filter((square) => !steps.includes(square)),
    held: steps,
    movable: steps.length > 1 ? [] : firsts,
    rolled: roll !== null && !steps.length ? firsts : [],
    target: steps.length ? [...entry.next] : [],
  };
  return (
    <TableFrame game={game} onKeyDown={(event) => event.key === "Escape" && (entered.value = null)}>
      {bar(otherSide(viewer.value))}
      <Board
        game={game}
        viewer={viewer.value}
        pieces={preview(position.pieces, steps)}
        marks={marks}
        arrows={arrows}
        onStep={onStep}
      >
        {expected !== undefined && (
          <div
            class={`evaluation ${viewer.value}`}
            role="meter"
            aria-label="White's expected result"
            aria-valuenow={Math.round(100 * expected)}
          >
            <div style={{ height: `${100 * expected}%` }} />
          </div>
        )}
        {steps.length > 1 && (
          <Choices game={game} entry={entry} steps={steps} pieces={position.pieces} onStep={onStep} />
        )}
      </Board>
      {bar(viewer.value)}
    </TableFrame>
  );
}

interface ChoicesProps {
  game: Game;
  entry: Entry;
  steps: string[];
  pieces: Record<string, string>;
  onStep: (step: string) => void;
}

/** What a move may still do that is no square: promote, gate, or end where it could go on. */
function Choices({ game, entry, steps, pieces, onStep }: ChoicesProps) {
  const choices = [...entry.next].filter(isChoice);
  const [first = "", last = ""] = [steps[0], steps.at(-1)];
  const box = useRef<HTMLDivElement>(null);
  const hasChoices = choices.length > 0;
  useLayoutEffect(() => {
    const before = document.activeElement;
    if (!hasChoices || !(before instanceof HTMLElement) || !before.matches(".square")) return;
    box.current?.querySelector("button")?.focus();
    return () => before.focus();
  }, [hasChoices]);
  if (!hasChoices && !entry.complete) return null;
  const goesOn = [...entry.next].some(isSquare);
  return (
    <div class={`choices ${goesOn ? "aside" : ""}`} role="dialog" aria-label="Choose how the move ends" ref={box}>
      {choices.map((step) => (
        <button
          data-step={step}
          title={step.startsWith("=") ? lookOf(game, step.slice(1)).name : undefined}
          onClick={() => onStep(step)}
        >
          {step.startsWith("=") ? <PieceImage game={game} symbol={step.slice(1)} /> : step.slice(1)}
        </button>
      ))}
      {entry.complete && (
        <button data-step="end" onClick={() => onStep(last)}>
          {goesOn ? "End the move here" : <PieceImage game={game} symbol={pieces[first] ?? first.slice(1)} />}
        </button>
      )}
    </div>
  );
}
