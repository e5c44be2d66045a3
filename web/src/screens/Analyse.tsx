import { batch, useComputed } from "@preact/signals";
import { Die } from "../board/Die";
import { Table } from "../board/Table";
import { analysis, isEngineOn, lineCount, reviewing, scoreText, whitesExpectation } from "../state/analysis";
import { tab } from "../state/app";
import { edited, startEditing } from "../state/editor";
import { attempt } from "../state/notices";
import { playFrom } from "../state/play";
import type { Study } from "../state/study";
import { endOf, makeMainLine, wayTo } from "../state/tree";
import { MoveBox, Select } from "./controls";
import { Editor } from "./Editor";
import { MoveList } from "./MoveList";
import { Review } from "./Review";
import { Transfer } from "./Transfer";

const LINE_COUNTS = [1, 2, 3, 4, 5].map((count): [number, string] => [count, String(count)]);
const SHOWN_PLIES = 12;

function liveAnalysis(study: Study) {
  const isLive = isEngineOn.value && reviewing.value !== study;
  return isLive && analysis.value?.position === study.position.value ? analysis.value : null;
}

function EngineLines({ study }: { study: Study }) {
  const [found, { position, node, roll }, { dice }] = [liveAnalysis(study), study.shown.value, study.game];
  const plies = wayTo(node).length;
  const numbered = (san: string, at: number) => {
    const { side, number } = study.numbered(plies + at);
    return side === "white" || at === 0 ? `${number} ${san}` : san;
  };
  const ending = position.outcome ?? (node === endOf(study.root) ? study.ending.value : null);
  const rows = dice && roll === null ? dice.length : lineCount.value;
  return (
    <section class="engine">
      <div class="row">
        <label class="switch">
          <input type="checkbox" checked={isEngineOn.value} onChange={() => (isEngineOn.value = !isEngineOn.value)} />
          Engine
        </label>
        <small class="grow">{found && `depth ${found.depth} · ${Math.round(found.speed / 1000)} kN/s`}</small>
        {dice && (
          <Select
            label="Roll"
            value={study.roll.value}
            options={[[null, "Any"], ...dice.map((_, at): [number, string] => [at + 1, String(at + 1)])]}
            onChange={(face) => (study.roll.value = face)}
          />
        )}
        <Select
          label="Lines"
          value={lineCount.value}
          options={LINE_COUNTS}
          onChange={(count) => (lineCount.value = count)}
        />
      </div>
      {ending && (
        <p class="status over" role="status">
          <b>{ending[0]}</b> {ending[1]}
        </p>
      )}
      {isEngineOn.value && !position.outcome && (
        <div class="lines" style={{ "--rows": rows }}>
          {found?.lines.map((line) => (
            <button onClick={() => attempt(study.play(line.move))}>
              <b>{scoreText(line, position.turn, dice !== null)}</b>
              {line.roll !== null && <Die face={line.roll} />}
              <span>{line.san.slice(0, SHOWN_PLIES).map(numbered).join(" ")}</span>
            </button>
          ))}
        </div>
      )}
    </section>
  );
}

function AnalysedTable({ study }: { study: Study }) {
  const result = study.shown.value.position.outcome?.[0];
  const lines = liveAnalysis(study)?.lines ?? [];
  // The bar stays where it was until the new position's first depth is done.
  const searched = useComputed(() => (analysis.value ? whitesExpectation(analysis.value) : 0.5)).value;
  const expected = result ? ({ "1-0": 1, "0-1": 0 }[result] ?? 0.5) : isEngineOn.value ? searched : undefined;
  return (
    <Table
      study={study}
      onMove={(move) => study.play(move)}
      arrows={lines.map((line) => line.arrow)}
      expected={expected}
    />
  );
}

export function Analyse({ study }: { study: Study }) {
  const node = study.cursor.value;
  if (edited.value) return <Editor study={study} setup={edited.value} />;
  const isMainLine = wayTo(node).every((at) => at.parent?.children[0] === at);
  const promote = () => {
    makeMainLine(node);
    study.ending.value = null;
    study.changed();
  };
  const playOn = () =>
    batch(() => {
      playFrom(study, node);
      tab.value = "play";
    });
  void study.tree();
  return (
    <main class="game">
      <AnalysedTable study={study} />
      <aside class="panel">
        <EngineLines study={study} />
        <MoveList study={study} hasVariations />
        <Review study={study} />
        <div class="row">
          <button onClick={playOn}>Play from here</button>
          <button onClick={() => startEditing(study.shown.value.position)}>Edit position</button>
          <button disabled={!node.parent} onClick={() => study.remove(node)}>
            Delete move
          </button>
          {!isMainLine && <button onClick={promote}>Make main line</button>}
        </div>
        <MoveBox onMove={(move) => study.play(move)} />
        <Transfer study={study} />
      </aside>
    </main>
  );
}
