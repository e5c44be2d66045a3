import type { Game, Position, Side, Solution } from "../backend/messages";
import { PieceImage } from "../board/pictures";
import { Table } from "../board/Table";
import { hint } from "../state/hint";
import { chosen, exercise, solution, wanted, type Exercise } from "../state/practice";
import type { Study } from "../state/study";
import { wayTo } from "../state/tree";
import { MoveBox } from "./controls";

/** Besides the kings. With more, solving takes minutes and gigabytes. */
const MOST_PIECES = 2;

const counted = (moves: number) => `${moves} ${moves === 1 ? "move" : "moves"}`;

function distance({ mate, withinMoveRule }: Solution, { turn }: Position): string {
  if (mate === null) return "The win is gone: this is a draw. Take the move back.";
  if (mate > 0 !== (turn === "white")) return "This position is lost. Take the move back.";
  return `You win in ${counted(Math.abs(mate))}.${withinMoveRule ? "" : " The move-count rule would draw it first."}`;
}

function EndingPicker({ game }: { game: Game }) {
  const offered = (side: Side) => game.pieces.filter((piece) => piece.side === side && piece.listed && !piece.royal);
  const king = game.pieces.find((piece) => piece.royal)?.symbol ?? "";
  const army = (side: Side) =>
    king +
    chosen.value
      .filter((symbol) => offered(side).some((piece) => piece.symbol === symbol))
      .join("")
      .toUpperCase();
  const ending = `${army("white")}v${army("black")}`;
  const palette = (side: Side, label: string) => (
    <div role="group" aria-label={label}>
      <small>{label}</small>
      <div class="palette">
        {offered(side).map(({ symbol, name }) => (
          <button
            title={name}
            disabled={chosen.value.length >= MOST_PIECES}
            onClick={() => (chosen.value = [...chosen.value, symbol])}
          >
            <PieceImage game={game} symbol={symbol} />
          </button>
        ))}
      </div>
    </div>
  );
  if (game.dice) return <p class="status">A game with dice has no forced wins to practise.</p>;
  if (wanted.value) {
    return (
      <p class="status" role="status">
        Solving {wanted.value.ending}…{" "}
        <button class="link" onClick={() => (wanted.value = null)}>
          Cancel
        </button>
      </p>
    );
  }
  return (
    <section class="picker">
      <h2>Choose an ending</h2>
      {palette("white", "Your pieces")}
      {palette("black", "The defender's")}
      <div class="row">
        <b class="grow">{ending}</b>
        <button disabled={!chosen.value.length} onClick={() => (chosen.value = [])}>
          Clear
        </button>
      </div>
      <div class="row">
        <button
          class="primary"
          disabled={army("white") === king}
          onClick={() => (wanted.value = { ending, isLongest: false })}
        >
          Random position
        </button>
        <button disabled={army("white") === king} onClick={() => (wanted.value = { ending, isLongest: true })}>
          Longest win
        </button>
      </div>
    </section>
  );
}

function Progress({ exercise: { study, ending, won, longest } }: { exercise: Exercise }) {
  const { position, node } = study.shown.value;
  const solved = solution.value?.position === position ? solution.value : null;
  const own = wayTo(node).filter((_, plies) => plies % 2 === 0);
  const [first, last, best] = [own[0], own.at(-1), position.turn === "white" ? solved?.best : null];
  const { outcome } = position;
  return (
    <>
      <p class={`status ${outcome ? "over" : ""}`} role="status">
        {outcome
          ? `${outcome[1]} after ${counted(own.length)}.`
          : solved
            ? distance(solved, position)
            : "Looking it up…"}
      </p>
      <div class="row">
        <button disabled={!best} onClick={() => (hint.value = best ? { position, arrow: best.arrow, text: "" } : null)}>
          Hint
        </button>
        <button disabled={!last} onClick={() => last && study.remove(last)}>
          Take back
        </button>
        <button disabled={!first} onClick={() => first && study.remove(first)}>
          Start again
        </button>
      </div>
      <p class="quiet">
        {ending} is won from {won.toFixed(1)}% of its positions, in at most {counted(longest)}.
      </p>
    </>
  );
}

export function Practise({ study: { game } }: { study: Study }) {
  if (!exercise.value) {
    return (
      <main class="narrow panel">
        <h1>Practise a mate</h1>
        <p class="quiet">Caravan solves the ending, defends it perfectly, and shows how far you are from the win.</p>
        <EndingPicker game={game} />
      </main>
    );
  }
  const { study } = exercise.value;
  const { position } = study.shown.value;
  const onMove = position.turn === "white" ? (move: string) => study.play(move) : undefined;
  return (
    <main class="game">
      <Table
        study={study}
        onMove={onMove}
        arrows={hint.value?.position === position ? [hint.value.arrow] : []}
        names={{ white: "You", black: "Perfect defence" }}
      />
      <aside class="panel">
        <Progress exercise={exercise.value} />
        <MoveBox onMove={onMove} />
        <EndingPicker game={game} />
      </aside>
    </main>
  );
}
