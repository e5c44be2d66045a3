import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Game, Side } from "../backend/messages";
import { Arrows, type Rows } from "./Arrows";
import { dragged, stepHandlers } from "./drag";
import { PieceImage, lookOf, pictureUrl } from "./pictures";

/** Each is a class of the squares that it lists. */
export type Marks = Partial<Record<"last" | "check" | "promoted" | "held" | "movable" | "rolled" | "target", string[]>>;

interface BoardProps {
  game: Game;
  viewer: Side;
  pieces: Record<string, string>;
  marks: Marks;
  arrows: string[][];
  onStep: (step: string) => void;
  children?: ComponentChildren;
}

const DIRECTIONS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The next square in a direction, over any that are missing. */
function neighbour(rows: Rows, square: string, [down, right]: [number, number]): string | undefined {
  let row = rows.findIndex((squares) => squares.includes(square));
  let column = rows[row]?.indexOf(square) ?? 0;
  let found;
  do found = rows[(row += down)]?.[(column += right)];
  while (found === null);
  return found;
}

export function Board({ game, viewer, pieces, marks, arrows, onStep, children }: BoardProps) {
  const turned = <Item,>(items: Item[]) => (viewer === "white" ? items : items.toReversed());
  const rows = turned(game.rows).map(turned);
  const files = turned((game.rows[0] ?? []).map((_, file) => String.fromCharCode(97 + file)));
  const ranks = turned(game.rows.map((_, row) => game.rows.length - row));
  const background = useMemo(() => pictureUrl(game.backgrounds[viewer]), [game, viewer]);
  const draggedFrom = useComputed(() => dragged.value?.from).value;
  const focused = useSignal("");
  const squares = rows.flat();
  const entrance = squares.includes(focused.value) ? focused.value : rows.at(-1)?.find(Boolean);

  const onKeyDown = (event: KeyboardEvent) => {
    const direction = DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    const next = neighbour(rows, focused.value, direction);
    if (next) document.querySelector<HTMLElement>(`.square[data-step="${next}"]`)?.focus();
  };

  const square = (name: string | null) => {
    if (!name) return <span />;
    const symbol = pieces[name];
    const look = symbol ? lookOf(game, symbol) : undefined;
    const own = Object.entries(marks).flatMap(([mark, marked]) => (marked.includes(name) ? [mark] : []));
    const isMovable = own.includes("movable") && !own.includes("target");
    return (
      <button
        key={name}
        class={["square", ...own, name === draggedFrom ? "lifted" : ""].join(" ")}
        tabIndex={name === entrance ? 0 : -1}
        title={look?.name}
        aria-label={[name, look?.name, own.includes("target") && "legal move"].filter(Boolean).join(", ")}
        aria-pressed={own.includes("held")}
        onFocus={() => (focused.value = name)}
        {...stepHandlers(name, isMovable ? look?.url : undefined, onStep, own.includes("held"))}
      >
        {symbol && <PieceImage game={game} symbol={symbol} />}
      </button>
    );
  };

  return (
    <div class="board">
      <div class="ranks" aria-hidden="true">
        {ranks.map((rank) => (
          <span>{rank}</span>
        ))}
      </div>
      <div class="surface">
        <img class="background" src={background} alt="" />
        <div class="squares" role="group" aria-label="Board" onKeyDown={onKeyDown}>
          {squares.map(square)}
        </div>
        <Arrows rows={rows} arrows={arrows} />
        {children}
      </div>
      <div class="files" aria-hidden="true">
        {files.map((file) => (
          <span>{file}</span>
        ))}
      </div>
    </div>
  );
}
