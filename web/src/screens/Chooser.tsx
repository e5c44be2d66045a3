import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { ask } from "../backend/ask";
import type { CatalogEntry, GameSource } from "../backend/messages";
import { pictureUrl } from "../board/pictures";
import { screen } from "../state/app";
import type { PastedGame } from "../state/formats";
import { changeLibrary, library } from "../state/library";
import { attempt, messageOf } from "../state/notices";
import { newGame } from "../state/play";
import { openForAnalysis } from "../state/startup";
import { useAnswer } from "./use-answer";

/** A title's name, and its credit, such as `Nuno Cruz, 2002`. */
export function splitTitle(title: string): [string, string] {
  const [, name = title, credit = ""] = /^(.+?) \((.*)\)$/.exec(title) ?? [];
  return [name, credit];
}

const thumbnails = new Map<string, string>();
let catalog: CatalogEntry[] | undefined;

/** It is asked for when it scrolls into view. */
function Thumbnail({ game }: { game: GameSource }) {
  const [box, isSeen, key] = [useRef<HTMLSpanElement>(null), useSignal(false), JSON.stringify(game)];
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => (isSeen.value = entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: "200px",
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  useAnswer(isSeen.value, async (signal) => {
    if (isSeen.value && !thumbnails.has(key)) thumbnails.set(key, pictureUrl(await ask("thumbnail", { game }, signal)));
  });
  return (
    <span class="thumbnail" ref={box}>
      {thumbnails.has(key) && <img src={thumbnails.get(key)} alt="" />}
    </span>
  );
}

function GameCard({ game, title, size }: { game: GameSource; title: string; size?: string }) {
  const [name, credit] = splitTitle(title);
  return (
    <button class="game-card" data-game={"name" in game ? game.name : undefined} onClick={() => attempt(newGame(game))}>
      <Thumbnail game={game} />
      <strong>{name}</strong>
      <small>{[size?.replace("x", "×"), credit].filter(Boolean).join(" · ")}</small>
    </button>
  );
}

function OwnGame({ game }: { game: PastedGame }) {
  const remove = () => {
    if (confirm(`Delete the definition of ${game.title}?`))
      changeLibrary({ own: library.value.own.filter((own) => own !== game) });
  };
  return (
    <div class="own-game">
      <GameCard game={game} title={game.title} />
      <div class="row">
        <button onClick={() => (screen.value = { name: "paste", edited: game })}>Edit</button>
        <button onClick={remove}>Delete</button>
      </div>
    </div>
  );
}

const searchable = (text: string) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace("×", "x")
    .replace(/[^\p{L}\p{N}]/gu, "");

export function Chooser() {
  const query = useSignal("");
  const { error } = useAnswer(null, async (signal) => (catalog ??= await ask("catalog", {}, signal)));
  const matches = (...texts: string[]) =>
    query.value.split(/\s+/).every((word) => texts.some((text) => searchable(text).includes(searchable(word))));
  const found = (catalog ?? []).filter((game) =>
    matches(game.name, game.title, game.family, game.size, ...game.aliases),
  );
  const own = library.value.own.filter((game) => matches(game.title));
  const earlier = library.value.earlier.filter((game) => matches(game.title));
  const [first, ...others] = [...new Set(found.map((game) => game.family))].map((family) => (
    <section key={family}>
      <h2>{family === "headline" ? "Headline games" : family}</h2>
      <div class={`cards ${family === "headline" ? "large" : ""}`}>
        {found
          .filter((game) => game.family === family)
          .map(({ name, title, size }) => (
            <GameCard key={name} game={{ name }} title={title} size={size} />
          ))}
      </div>
    </section>
  ));
  return (
    <main class="wide">
      <h1>Choose a game</h1>
      <div class="row">
        <input
          type="search"
          aria-label="Search the games"
          placeholder="Name, family or size"
          value={query}
          onInput={(event) => (query.value = event.currentTarget.value)}
        />
        <button class="primary" onClick={() => (screen.value = { name: "paste", edited: null })}>
          Paste your own
        </button>
      </div>
      {error !== undefined && <p class="error">{messageOf(error)}</p>}
      {catalog && !first && !own.length && <p class="quiet">No game has such a name. You can paste its definition.</p>}
      {first}
      {own.length > 0 && (
        <section>
          <h2>Your games</h2>
          <div class="cards">
            {own.map((game) => (
              <OwnGame key={JSON.stringify(game)} game={game} />
            ))}
          </div>
        </section>
      )}
      {earlier.length > 0 && (
        <details class="earlier">
          <summary>Games that you had open ({earlier.length})</summary>
          {earlier.map(({ title, date, record }) => (
            <button onClick={() => attempt(openForAnalysis(record))}>
              {splitTitle(title)[0]}{" "}
              <small>
                {record.nodes.length} plies, {new Date(date).toLocaleString()}
              </small>
            </button>
          ))}
        </details>
      )}
      {others}
    </main>
  );
}
