import type { Judgement, Side } from "../backend/messages";
import { reviewing } from "../state/analysis";
import { sideName, type Study } from "../state/study";
import { lineAfter } from "../state/tree";
import { JUDGEMENT_MARKS } from "./MoveList";

const [WIDTH, HEIGHT] = [360, 72];
const PLURALS: Record<Judgement, string> = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

/** White's expected result through the main line, with the moves that changed it. */
export function Review({ study }: { study: Study }) {
  const [moves, cursor] = [lineAfter(study.tree()), study.cursor.value];
  const x = (plies: number) => (WIDTH * (plies + 1)) / (moves.length + 1);
  const points = moves.flatMap(({ review }, plies) =>
    review ? [{ ...review, plies, x: x(plies), y: HEIGHT * (0.95 - 0.9 * review.expected) }] : [],
  );
  const isAtWork = reviewing.value === study;
  const count = (side: Side, judgement: string) =>
    points.filter((point) => point.judgement === judgement && study.numbered(point.plies).side === side).length;
  const pick = (event: MouseEvent & { currentTarget: Element }) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const plies = Math.round(((event.clientX - left) / width) * (moves.length + 1)) - 1;
    study.goTo(moves[Math.min(plies, moves.length - 1)] ?? study.root);
  };
  const end = points.length === moves.length ? `H${WIDTH}` : "";
  if (!moves.length) return null;
  return (
    <section class="review">
      {points.length > 0 && (
        <>
          <svg
            class="graph"
            viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
            role="img"
            aria-label="White's expected result through the game"
            onClick={pick}
          >
            <path
              class="white"
              d={`M0 ${HEIGHT}V${HEIGHT / 2}${points.map(({ x, y }) => `L${x} ${y}`).join("")}${end}V${HEIGHT}z`}
            />
            <path class="even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
            {moves.includes(cursor) && <path class="cursor" d={`M${x(moves.indexOf(cursor))} 0V${HEIGHT}`} />}
            {points.map(({ judgement, x, y }) => judgement && <circle class={judgement} cx={x} cy={y} r="3.5" />)}
          </svg>
          <table>
            <tr>
              <td />
              {Object.entries(PLURALS).map(([judgement, plural]) => (
                <th class={judgement}>{plural}</th>
              ))}
            </tr>
            {(["white", "black"] as const).map((side) => (
              <tr>
                <th>{sideName(side)}</th>
                {Object.keys(PLURALS).map((judgement) => (
                  <td>{count(side, judgement)}</td>
                ))}
              </tr>
            ))}
          </table>
        </>
      )}
      {cursor.review?.judgement && (
        <p>
          <b class={cursor.review.judgement}>
            {cursor.san}
            {JUDGEMENT_MARKS[cursor.review.judgement]}
          </b>{" "}
          Better was {cursor.review.best.join(" ")}.
        </p>
      )}
      {(isAtWork || points.length < moves.length) && (
        <button onClick={() => (reviewing.value = isAtWork ? null : study)}>
          {isAtWork ? `Stop the review (${points.length} of ${moves.length})` : "Review the game"}
        </button>
      )}
    </section>
  );
}
