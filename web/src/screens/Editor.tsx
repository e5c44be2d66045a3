import { ask } from "../backend/ask";
import type { EditedSetup, Side } from "../backend/messages";
import { Board } from "../board/Board";
import { PieceImage, lookOf } from "../board/pictures";
import { TableFrame } from "../board/Table";
import { viewer } from "../state/app";
import { brush, edit, edited, lifted, paint, startEditing } from "../state/editor";
import { attempt, messageOf } from "../state/notices";
import { openForAnalysis } from "../state/startup";
import { newRecord, type Study } from "../state/study";
import { Select } from "./controls";
import { useAnswer } from "./use-answer";

const TURNS: [Side, string][] = [
  ["white", "White"],
  ["black", "Black"],
];

export function Editor({ study, setup }: { study: Study; setup: EditedSetup }) {
  const { game, source } = study;
  const { result: fen, error, isCurrent } = useAnswer(setup, (signal) => ask("edit", { game: source, setup }, signal));
  const isPiece = game.pieces.some((piece) => piece.symbol === brush.value);
  const marks = {
    held: lifted.value ? [lifted.value] : [],
    movable:
      brush.value === "move"
        ? Object.keys(setup.pieces).filter((square) => !lifted.value || square === lifted.value)
        : [],
  };
  const tool = (name: string) => ({
    "aria-pressed": brush.value === name,
    onClick: () => ([brush.value, lifted.value] = [name, null]),
  });
  const reset = async () =>
    startEditing(await ask("position", { at: { game: source, fen: null, moves: [], roll: null } }));
  return (
    <main class="game">
      <TableFrame game={game}>
        <Board game={game} viewer={viewer.value} pieces={setup.pieces} marks={marks} arrows={[]} onStep={paint} />
      </TableFrame>
      <aside class="panel">
        <p class="status">Choose a piece, then the squares to put it on.</p>
        {["white", "black", null].map((side) => (
          <div class="palette">
            {game.pieces
              .filter((piece) => piece.side === side && (piece.listed || !side))
              .map(({ symbol }) => (
                <button title={lookOf(game, symbol).name} {...tool(symbol)}>
                  <PieceImage game={game} symbol={symbol} />
                </button>
              ))}
          </div>
        ))}
        <div class="row">
          <button {...tool("move")}>Move</button>
          <button {...tool("erase")}>Erase</button>
          <button onClick={() => edit({ pieces: {}, hands: [] })}>Clear</button>
          <button onClick={() => attempt(reset())}>Start position</button>
        </div>
        {study.start.holdings.white.hand && (
          <div class="palette">
            <button disabled={!isPiece} onClick={() => edit({ hands: [...setup.hands, brush.value] })}>
              Put it in hand
            </button>
            {setup.hands.map((symbol, at) => (
              <button title="Take it out of the hand" onClick={() => edit({ hands: setup.hands.toSpliced(at, 1) })}>
                <PieceImage game={game} symbol={symbol} />
              </button>
            ))}
          </div>
        )}
        <Select label="To move" value={setup.turn} options={TURNS} onChange={(turn) => edit({ turn })} />
        <label class="switch">
          <input type="checkbox" checked={setup.unmoved} onChange={() => edit({ unmoved: !setup.unmoved })} />
          Pieces on their start squares may castle or leap
        </label>
        {error === undefined ? (
          <input aria-label="FEN" readOnly value={fen} />
        ) : (
          <p class="error" role="alert">
            {messageOf(error)}
          </p>
        )}
        <div class="row">
          <button
            class="primary"
            disabled={!fen || !isCurrent}
            onClick={() => fen && attempt(openForAnalysis(newRecord(source, fen)))}
          >
            Use this position
          </button>
          <button onClick={() => (edited.value = null)}>Cancel</button>
        </div>
      </aside>
    </main>
  );
}
