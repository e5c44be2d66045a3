import { batch } from "@preact/signals";
import type { Side } from "../backend/messages";
import { Table } from "../board/Table";
import { reviewing } from "../state/analysis";
import { tab } from "../state/app";
import type { PlaySettings } from "../state/formats";
import { giveHint, hint } from "../state/hint";
import { attempt } from "../state/notices";
import {
  FULL_LEVEL,
  isPaused,
  isPersonsMove,
  lose,
  makeMove,
  moveToTakeBack,
  newGame,
  resetClocks,
  setPlayers,
  settings,
  showTip,
  takeBack,
  tip,
} from "../state/play";
import { sideName, type Study } from "../state/study";
import { MoveBox, Select } from "./controls";
import { MoveList } from "./MoveList";

const PLAYERS: [PlaySettings["players"], string][] = [
  [{ white: "person", black: "engine" }, "You as White"],
  [{ white: "engine", black: "person" }, "You as Black"],
  [{ white: "person", black: "person" }, "Two people"],
  [{ white: "engine", black: "engine" }, "Watch the engine"],
];
const LEVELS = Array.from({ length: FULL_LEVEL + 1 }, (_, level): [number, string] => [
  level,
  level === 0 ? "0, a beginner" : level === FULL_LEVEL ? `${level}, full strength` : String(level),
]);
const MOVE_TIMES = [0.1, 1, 5, 15].map((seconds): [number, string] => [1000 * seconds, `${seconds} s a move`]);
const CLOCKS: [PlaySettings["clock"], string][] = [
  [null, "None"],
  ...(
    [
      [1, 0],
      [3, 2],
      [5, 3],
      [10, 5],
      [15, 10],
      [30, 20],
    ] as const
  ).map(([minutes, seconds]): [PlaySettings["clock"], string] => [
    [60_000 * minutes, 1000 * seconds],
    `${minutes} min + ${seconds} s`,
  ]),
];

function Settings() {
  const { players, level, moveTime, clock } = settings.value;
  const change = (changed: Partial<PlaySettings>) => (settings.value = { ...settings.value, ...changed });
  const hasEngine = Object.values(players).includes("engine");
  return (
    <div class="fields">
      <Select label="Players" value={players} options={PLAYERS} onChange={setPlayers} />
      <Select
        label="Clock"
        value={clock}
        options={CLOCKS}
        onChange={(clock) =>
          batch(() => {
            change({ clock });
            resetClocks();
          })
        }
      />
      {hasEngine && <Select label="Level" value={level} options={LEVELS} onChange={(level) => change({ level })} />}
      {hasEngine && !clock && (
        <Select
          label="Engine's time"
          value={moveTime}
          options={MOVE_TIMES}
          onChange={(moveTime) => change({ moveTime })}
        />
      )}
    </div>
  );
}

export function Play({ study }: { study: Study }) {
  const { players, level, clock } = settings.value;
  const { position } = study.shown.value;
  const isAtTip = study.cursor.value === tip.value?.node;
  const ending = isAtTip ? (position.outcome ?? study.ending.value) : null;
  const onMove = isPersonsMove.value ? (move: string) => makeMove(study, move) : undefined;
  const ownHint = hint.value?.position === position ? hint.value : null;
  const isAlone = players.white !== players.black;
  const name = (side: Side) =>
    players[side] === "engine" ? `Caravan, level ${level}` : isAlone ? "You" : sideName(side);

  const status = () => {
    if (!isAtTip)
      return (
        <>
          An earlier position.{" "}
          <button class="link" onClick={showTip}>
            Back to the game
          </button>
        </>
      );
    if (ending)
      return (
        <>
          <b>{ending[0].replaceAll("1/2", "½").replace("-", "–")}</b> {ending[1]}
        </>
      );
    if (isPaused.value) return "Paused.";
    if (players[position.turn] === "engine") return "Caravan is thinking…";
    const mustPass = position.moves.every((legal) => legal.ways[0]?.[0] === "pass");
    const duty = mustPass ? ": nothing can move, so pass" : position.check.length ? ", in check" : "";
    return ownHint?.text ?? `${isAlone ? "Your move" : `${sideName(position.turn)} to move`}${duty}.`;
  };
  const review = () =>
    batch(() => {
      tab.value = "analyse";
      reviewing.value = study;
    });
  return (
    <main class="game">
      <Table
        study={study}
        onMove={onMove}
        arrows={ownHint ? [ownHint.arrow] : []}
        names={{ white: name("white"), black: name("black") }}
        hasClocks={clock !== null}
      />
      <aside class="panel">
        <p class={`status ${ending ? "over" : ""}`} role="status">
          {position.lastMove && <span class="unseen">After {position.lastMove.san}. </span>}
          {status()}
        </p>
        <div class="row">
          <button class={ending ? "primary" : ""} onClick={() => attempt(newGame(study.source))}>
            New game
          </button>
          <button disabled={!moveToTakeBack(study)} onClick={() => takeBack(study)}>
            Take back
          </button>
          {ending && <button onClick={review}>Review</button>}
          {!ending && (
            <button disabled={!onMove} onClick={() => attempt(giveHint(study))}>
              Hint
            </button>
          )}
          {!ending && (
            <button disabled={!onMove} onClick={() => lose(study, position.turn, "resigns")}>
              Resign
            </button>
          )}
          {!ending && (isPaused.value || clock || !Object.values(players).includes("person")) && (
            <button onClick={() => (isPaused.value = !isPaused.value)}>{isPaused.value ? "Go on" : "Pause"}</button>
          )}
        </div>
        <Settings />
        <MoveList study={study} hasVariations={false} />
        <MoveBox onMove={onMove} />
      </aside>
    </main>
  );
}
