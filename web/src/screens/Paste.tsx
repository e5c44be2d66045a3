import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Refusal, ask } from "../backend/ask";
import type { Problem } from "../backend/messages";
import type { PastedGame } from "../state/formats";
import { changeLibrary, keepOwnGame, library } from "../state/library";
import { attempt, messageOf } from "../state/notices";
import { newGame } from "../state/play";
import { Select } from "./controls";
import { RuleSheet } from "./RuleSheet";
import { useAnswer } from "./use-answer";

const TYPING_DELAY = 250;
const EXAMPLE = `title=Nightrider Chess
parent=chess
nightrider:N:NN::b1,g1
`;

/** The text again, unseen behind the box, with its faults marked. */
function Underlay({ text, problems }: { text: string; problems: Problem[] }) {
  if (!problems.length) return null;
  return text.split("\n").map((line, at) => {
    const problem = problems.find((problem) => problem.line === at + 1);
    if (!problem) return `${line}\n`;
    const [characters, column] = [Array.from(line), problem.column];
    return (
      <span class="faulty">
        {column ? (
          <>
            {characters.slice(0, column - 1).join("")}
            <mark>{characters[column - 1] ?? " "}</mark>
            {characters.slice(column).join("")}
          </>
        ) : (
          line
        )}
        {"\n"}
      </span>
    );
  });
}

export function Paste({ edited }: { edited: PastedGame | null }) {
  const [text, section] = [useSignal(edited?.text ?? library.peek().draft), useSignal(edited?.section ?? null)];
  const sections = useSignal<string[]>([]);
  const [box, underlay] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLPreElement>(null)];
  const game = { text: text.value, section: section.value, title: "" };

  const { result, error, isCurrent } = useAnswer(
    JSON.stringify(game),
    async (signal) => {
      changeLibrary({ draft: game.text });
      if (!game.text.trim()) return undefined;
      const whole = { ...game, section: null };
      // Only a refusal of the whole text lists its sections.
      const listed = await ask("game", { game: whole }, signal).then(
        () => [],
        (why: unknown) => (why instanceof Refusal && why.details.sections) || [],
      );
      signal.throwIfAborted();
      sections.value = listed.length > 1 ? listed : [];
      if (!sections.value.includes(section.value ?? "")) section.value = sections.value[0] ?? null;
      return ask("rules", { game }, signal);
    },
    TYPING_DELAY,
  );
  const problems = (error instanceof Refusal && error.details.problems) || [];

  const goTo = ({ line, column }: Problem) => {
    const lines = text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, before) => length + before.length + 1, 0);
    const at =
      start +
      Array.from(lines[line - 1] ?? "")
        .slice(0, (column ?? 1) - 1)
        .join("").length;
    box.current?.setSelectionRange(at, column ? at + 1 : start + (lines[line - 1]?.length ?? 0));
    box.current?.focus();
  };
  const play = (title: string) => {
    keepOwnGame({ ...game, title }, edited);
    changeLibrary({ draft: "" });
    attempt(newGame({ ...game, title }));
  };
  const follow = () => underlay.current?.scrollTo(box.current?.scrollLeft ?? 0, box.current?.scrollTop ?? 0);

  return (
    <main class="wide paste">
      <section class="source">
        <h1>Your own game</h1>
        <p class="quiet">
          Paste an Interactive Diagram, a whole web page that has one, or sections of a variants.ini.{" "}
          {!text.value && (
            <button class="link" onClick={() => (text.value = EXAMPLE)}>
              Try an example
            </button>
          )}
        </p>
        <div class="text-box">
          <pre ref={underlay} aria-hidden="true">
            <Underlay text={text.value} problems={isCurrent ? problems : []} />
            {"\n\n"}
          </pre>
          <textarea
            ref={box}
            aria-label="Definition"
            aria-invalid={error !== undefined}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => (text.value = event.currentTarget.value)}
            onScroll={follow}
          />
        </div>
        {sections.value.length > 0 && (
          <Select
            label="Section"
            value={section.value}
            options={sections.value.map((name) => [name, name])}
            onChange={(name) => (section.value = name)}
          />
        )}
        {error !== undefined && (
          <ul class="problems" role="alert">
            {problems.map((problem) => (
              <li>
                {problem.line > 0 && (
                  <button class="link" onClick={() => goTo(problem)}>
                    Line {problem.line}
                    {problem.column && `, column ${problem.column}`}
                  </button>
                )}{" "}
                {problem.message}
              </li>
            ))}
            {!problems.length && <li>{messageOf(error)}</li>}
          </ul>
        )}
        <button class="primary" disabled={!result || !isCurrent} onClick={() => result && play(result.title)}>
          Keep it and play
        </button>
      </section>
      {result && <RuleSheet sheet={result} />}
    </main>
  );
}
