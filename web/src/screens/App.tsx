import { useEffect } from "preact/hooks";
import { DraggedPiece } from "../board/drag";
import { screen, study, tab, type Tab } from "../state/app";
import { changeLibrary, library } from "../state/library";
import { linkTo } from "../state/link";
import { dismiss, notices } from "../state/notices";
import { isStarted } from "../state/startup";
import { Analyse } from "./Analyse";
import { Chooser, splitTitle } from "./Chooser";
import { CopyButton } from "./controls";
import { Paste } from "./Paste";
import { Play } from "./Play";
import { Practise } from "./Practise";
import { Rules } from "./RuleSheet";

const TABS = {
  play: ["Play", Play],
  analyse: ["Analyse", Analyse],
  practise: ["Practise", Practise],
  rules: ["Rules", Rules],
} as const;
const NEXT_THEME = { system: "dark", dark: "light", light: "system" } as const;

function Header() {
  const [current, { theme }] = [study.value, library.value];
  const title = current && splitTitle(current.game.title)[0];
  useEffect(() => void (document.title = title ? `${title} · Caravan` : "Caravan"), [title]);
  const show = (name: Tab) => {
    tab.value = name;
    screen.value = { name: "board" };
  };
  return (
    <header>
      <button class="game-name" aria-label="Choose a game" onClick={() => (screen.value = { name: "choose" })}>
        <img src="icon.svg" alt="" />
        <span>{title ?? "Caravan"}</span>
      </button>
      {current && (
        <nav>
          {(Object.keys(TABS) as Tab[]).map((name) => (
            <button aria-current={screen.value.name === "board" && tab.value === name} onClick={() => show(name)}>
              {TABS[name][0]}
            </button>
          ))}
        </nav>
      )}
      <span class="tools">
        {current && <CopyButton label="Copy link" text={() => linkTo(current.record())} />}
        <button
          class="theme"
          title={`Theme: ${theme}`}
          aria-label={`Theme: ${theme}`}
          onClick={() => changeLibrary({ theme: NEXT_THEME[theme] })}
        >
          <svg viewBox="0 0 20 20" aria-hidden="true">
            <circle cx="10" cy="10" r="8" />
            <path d="M10 2a8 8 0 010 16z" />
          </svg>
        </button>
      </span>
    </header>
  );
}

function Main() {
  const [shown, current] = [screen.value, study.value];
  if (!isStarted.value) return <p class="loading">Loading the engine…</p>;
  if (shown.name === "paste") return <Paste edited={shown.edited} />;
  if (shown.name === "choose" || !current) return <Chooser />;
  const Screen = TABS[tab.value][1];
  return <Screen study={current} />;
}

export function App() {
  return (
    <>
      <Header />
      <Main />
      <div class="notices">
        {notices.value.map((message) => (
          <p key={message} role="alert">
            <span>{message}</span>
            <button aria-label="Dismiss" onClick={() => dismiss(message)}>
              ×
            </button>
          </p>
        ))}
      </div>
      <DraggedPiece />
    </>
  );
}
